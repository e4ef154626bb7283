#include "runtime/devices/vulkan/unpacker.h"

#include <thread>

namespace reamp::runtime::vulkan {
namespace {

// It takes the download, so that no call to the driver is left when the program learns of the end.
void unpack(Unpacker::Download&& given) {
  const Unpacker::Download download = std::move(given);
  download.batch->wait(REAMP_WAIT_FOREVER);
  for (const Transfer& transfer : download.transfers)
    copyOnHost(download.staging->host, download.to, transfer);
}

} // namespace

std::shared_future<void> Unpacker::add(Download download) {
  std::lock_guard lock(mutex_);
  try {
    if (!hasThread_)
      std::thread([this] { work(); }).detach();
  } catch (const std::system_error&) {
    unpack(std::move(download));
    return {};
  }
  hasThread_ = true;
  newest_ = waiting_.emplace_back(std::move(download), std::promise<void>()).second.get_future();
  return newest_;
}

void Unpacker::finish() {
  std::unique_lock lock(mutex_);
  std::shared_future<void> newest = newest_;
  lock.unlock();
  if (newest.valid())
    newest.wait();
}

void Unpacker::work() {
  std::unique_lock lock(mutex_);
  while (!waiting_.empty()) {
    auto [download, done] = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      unpack(std::move(download));
      done.set_value();
    } catch (...) {
      done.set_exception(std::current_exception());
    }
    lock.lock();
  }
  hasThread_ = false;
}

} // namespace reamp::runtime::vulkan
