#include "advice.h"

#include "units.h"

namespace reamp::profile {
namespace {

constexpr uint64_t kManyLaunches = 100;
constexpr double kShortLaunch = 20;
constexpr double kLongLaunch = 200;
constexpr double kThreadsToFillAGpu = 16384;
constexpr uint64_t kRepeatedly = 3;
constexpr double kLeastBytesWorthSaving = 64 << 10;

std::string quotedName(const std::string& name) {
  return name.empty() ? "a view" : "'" + name + "'";
}

std::string costOf(const Tally& copies) {
  return timesText(copies.count) + " (" + bytesText(copies.amount) + ", " + timeText(copies.time) + ")";
}

void adviseOnKernel(const Kernel& kernel, std::vector<Advice>& all) {
  const Tally& launches = kernel.launches;
  const std::string evidence = "It runs " + timesText(launches.count) + ", with " +
                               countText(static_cast<uint64_t>(launches.meanAmount())) + " threads for " +
                               timeText(launches.meanTime()) + " on average.";
  const bool isOnGpu = kernel.device.find(':') != std::string::npos;
  if (launches.count >= kManyLaunches && launches.meanTime() < kShortLaunch)
    all.push_back(
        {"The launches of " + kernel.name + " are too small", evidence,
         "Starting one costs about as much as its work. Launch once over all the items, move the host's "
         "loop into the kernel, or merge it with its neighbours.",
         launches.time});
  else if (isOnGpu && launches.meanTime() >= kLongLaunch && launches.meanAmount() < kThreadsToFillAGpu)
    all.push_back({kernel.name + " has too few threads for a GPU", evidence,
                   "Most of the device stays idle. Divide each thread's work among more threads.",
                   launches.time});
}

void adviseOnData(const Data& data, std::vector<Advice>& all) {
  const std::string name = quotedName(data.name);
  if (data.unchanged.count >= kRepeatedly || data.unchanged.amount >= kLeastBytesWorthSaving)
    all.push_back({"A const view would save uploading " + name,
                   "It goes back to the device unchanged " + costOf(data.unchanged) + ".",
                   "An access through a writable view counts as a write. Let the host read through an "
                   "array_view<const T>.",
                   data.unchanged.time});
  Tally returned = data.returnedByHost;
  returned += data.unchanged;
  if (data.fetchedByHost.count >= kRepeatedly && returned.count >= kRepeatedly)
    all.push_back(
        {name + " bounces between host and device",
         "The host fetches it " + costOf(data.fetchedByHost) + ", and it goes back " + costOf(returned) + ".",
         "Do the host's part in a kernel, or access only a section that holds the elements you need.",
         data.fetchedByHost.time + returned.time});
}

} // namespace

std::vector<Advice> advise(const Profile& profile) {
  std::vector<Advice> all;
  for (const auto& [key, kernel] : profile.kernels)
    if (kernel.device != "checked")
      adviseOnKernel(kernel, all);
  for (const auto& [key, data] : profile.data)
    adviseOnData(data, all);
  for (const auto& [key, uploads] : profile.unread)
    if (uploads.amount >= kLeastBytesWorthSaving)
      all.push_back(
          {"discard_data would save uploading " + quotedName(key.first),
           "The kernel at " + key.second + " never reads it, yet it is uploaded " + costOf(uploads) + ".",
           "If the kernel writes every element, call discard_data() on the view before the launch.",
           uploads.time});
  for (const auto& [key, memory] : profile.memories)
    if (memory.sources.size() >= kRepeatedly && memory.uploads.amount >= kLeastBytesWorthSaving)
      all.push_back(
          {"New views upload " + quotedName(memory.name) + " again and again",
           "The same host memory is uploaded " + costOf(memory.uploads) + ", each time for a new view.",
           "A device's copy lasts as long as its views. Unless the host changes the data in between, "
           "make the view once, outside the loop.",
           memory.uploads.time});

  std::ranges::sort(all, [](const Advice& a, const Advice& b) {
    return std::tie(b.time, a.title) < std::tie(a.time, b.title);
  });
  // Sources of one name have the same story.
  std::set<std::string> titles;
  std::erase_if(all, [&](const Advice& advice) { return !titles.insert(advice.title).second; });
  return all;
}

} // namespace reamp::profile
