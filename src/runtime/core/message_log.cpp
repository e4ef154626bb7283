#include "runtime/core/message_log.h"

#include "runtime/core/copy.h"
#include "runtime/core/message_format.h"
#include "runtime/device/grid.h"
#include "runtime/support/console.h"
#include "runtime/support/error.h"

#include <cstring>
#include <map>

namespace reamp::runtime {
namespace {

constexpr uint32_t kLogRecords = REAMP_FIRST_PRINT + REAMP_MOST_PRINTS;

/// Reads the messages of one launch, which a faulty kernel may have filled with anything.
struct MessageReader {
  const image::KernelImage& image;
  std::span<const int32_t> domain;
  const char* closure;

  std::string_view text(uint32_t number) const {
    return number < image.texts.size() ? std::string_view(image.texts[number]) : "?";
  }

  std::string formatted(const reamp_message& message) const {
    size_t count = std::min<size_t>(message.argument_count, std::size(message.arguments));
    return formatMessage(text(message.format), {message.arguments, count}, image.texts);
  }

  std::string failure(const reamp_message& message) const {
    std::string place = concat(text(message.call_site), ", ",
                               describeThread(image, std::to_array(message.thread), domain, closure));
    if (image.isGrid())
      return message.kind == REAMP_MESSAGE_ABORT
                 ? concat("trap at ", place)
                 : concat("assertion '", text(message.format), "' failed at ", place);
    if (message.kind == REAMP_MESSAGE_ERROR) {
      std::string reason = formatted(message);
      reason.erase(reason.find_last_not_of('\n') + 1);
      return concat("direct3d_errorf at ", place, ": ", reason);
    }
    return concat(message.kind == REAMP_MESSAGE_ABORT ? "direct3d_abort" : "direct3d_assert failed", " at ",
                  place);
  }
};

} // namespace

MessageLog::MessageLog()
    : source_(Source::homeless(uint64_t{kLogRecords} * sizeof(reamp_message)).release()),
      whole_(window(0, kLogRecords)) {
  const reamp_message noCounts{};
  const Window counts = window(0, 1);
  copyFromHost(&noCounts, 1, View({&counts.view, 1, sizeof(reamp_message)}), Completion::Now);
}

MessageLog::Window MessageLog::window(uint32_t first, uint32_t count) const {
  return {{{0}, source_.get(), first, 0}, static_cast<int32_t>(count)};
}

std::vector<reamp_message> MessageLog::read(uint32_t first, uint32_t count) const {
  std::vector<reamp_message> messages(count);
  if (const Window part = window(first, count); count != 0)
    copyToHost(View({&part.view, 1, sizeof(reamp_message)}), messages.data(), Completion::Now);
  // Equal keys keep their order, so each thread's messages do.
  std::multimap<std::array<uint32_t, 3>, reamp_message> byThread;
  for (const reamp_message& message : messages)
    byThread.insert({{message.thread[2], message.thread[1], message.thread[0]}, message});
  std::ranges::transform(byThread, messages.begin(), &decltype(byThread)::value_type::second);
  return messages;
}

void MessageLog::deliver(const image::KernelImage& image, std::span<const int32_t> domain,
                         const char* closure) const {
  static_assert(sizeof(reamp_message_counts) <= sizeof(reamp_message));
  reamp_message_counts counts{};
  std::memcpy(&counts, read(0, 1).data(), sizeof counts);
  const MessageReader reader{image, domain, closure};

  std::string printed;
  for (const reamp_message& message :
       read(REAMP_FIRST_PRINT, std::min<uint32_t>(counts.prints.kept, REAMP_MOST_PRINTS)))
    printed += reader.formatted(message);
  writeText(stdout, printed);
  if (counts.prints.lost != 0)
    writeText(stderr,
              concat("reamp: the kernel at ", image.file, ":", image.line, " printed ", counts.prints.lost,
                     " messages more than the ", uint32_t{REAMP_MOST_PRINTS}, " that one launch keeps\n"));

  const std::vector<reamp_message> failures =
      read(REAMP_FIRST_FAILURE, std::min<uint32_t>(counts.failures.kept, REAMP_MOST_FAILURES));
  if (failures.empty())
    return;
  for (const reamp_message& message : failures)
    if (message.kind == REAMP_MESSAGE_ERROR)
      writeText(stderr, reader.formatted(message));
  uint64_t others = failures.size() - 1 + uint64_t{counts.failures.lost};
  throw Error(REAMP_FAILED,
              concat(reader.failure(failures.front()), others == 0 ? "" : concat(" (and ", others, " more)")),
              failures.front().kind == REAMP_MESSAGE_ABORT ? Error::kLaunchFailure : Error::kAssertion);
}

} // namespace reamp::runtime
