#include "runtime/devices/checked/findings.h"

#include "os/os.h"
#include "runtime/device/deferred_fault.h"
#include "runtime/support/console.h"
#include "runtime/support/environment.h"
#include "runtime/support/error.h"

namespace reamp::runtime::checked {
namespace {

constexpr std::string_view kFaultNames[] = {"range", "race", "barrier", "unset", "division", "stale"};
constexpr std::string_view kReactionNames[] = {"throw", "continue", "trap"};

unsigned choice(const char* variable, const std::string& word, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    fail(REAMP_INVALID_ARGUMENT, variable, " has '", word, "', which is none of ", listed(words));
  return found - words.begin();
}

bool isFirstTime(Printed& printed, const std::string& identity) {
  static ForkSafeMutex& mutex = ForkSafeMutex::create();
  std::lock_guard lock(mutex);
  return printed.insert(identity).second;
}

} // namespace

Findings::Findings(const Wording& wording, Printed& printed) : wording_(wording), printed_(printed) {
  if (const std::optional<std::string> word = environmentText("REAMP_ON_FAULT"))
    reaction_ = static_cast<Reaction>(choice("REAMP_ON_FAULT", *word, kReactionNames));
  for (const std::string& word : environmentList("REAMP_IGNORE", ','))
    ignored_ |= 1U << choice("REAMP_IGNORE", word, kFaultNames);
}

void Findings::add(const Place& place, const std::function<std::string()>& describe) {
  if (!wants(place.fault) || counts_[place]++ != 0)
    return;
  if (place.fault == Fault::Unset && reaction_ != Reaction::Trap)
    unsetReads_.emplace_back(place, describe());
  else
    report(place, describe());
}

void Findings::report(const Place& place, const std::string& text) {
  const std::set lines{wording_.line(place.site), wording_.line(place.otherSite)};
  const std::string identity =
      concat(static_cast<int>(place.fault), wording_.name(place.root), listed(lines));
  if (!folded_.insert(identity).second)
    return;
  if (first_.empty())
    first_ = text;
  if (!isFirstTime(printed_, identity))
    return;
  hasPrinted_ = true;
  writeText(stderr, concat("reamp: ", text, "\n"));
  if (reaction_ == Reaction::Trap)
    os::stopInDebugger();
}

void Findings::conclude() {
  for (const auto& [place, text] : unsetReads_) {
    auto explains = [&](const auto& finding) {
      const Place& race = finding.first;
      return race.fault == Fault::Race && race.root == place.root &&
             (wording_.line(race.site) == wording_.line(place.site) ||
              wording_.line(race.otherSite) == wording_.line(place.site));
    };
    if (std::ranges::any_of(counts_, explains))
      counts_.erase(place);
    else
      report(place, text);
  }
  if (first_.empty())
    return;

  uint64_t times = 0;
  for (const auto& [place, count] : counts_)
    times += count;
  const std::string summary =
      concat(wording_.kernel(), " has ", folded_.size(), folded_.size() == 1 ? " fault" : " faults",
             times == folded_.size() ? "" : concat(", met ", times, " times in this launch"));
  if (hasPrinted_)
    writeText(stderr, concat("reamp: ", summary, "\n"));
  if (reaction_ != Reaction::Continue)
    deferFault(concat(first_, " (", summary, ")"));
}

} // namespace reamp::runtime::checked
