#pragma once

#include "runtime/devices/checked/wording.h"
#include "runtime/support/fork.h"

#include <map>
#include <set>

namespace reamp::runtime::checked {

/// In the order of their names in REAMP_IGNORE.
enum class Fault { Range, Race, Barrier, Unset, Division, Stale };

/// The findings of one kernel that have been printed, over all its launches.
using Printed = std::set<std::string>;

/// Folds the faults of one launch, and does with them what REAMP_ON_FAULT and REAMP_IGNORE say.
class Findings {
public:
  struct Place {
    Fault fault;
    uint32_t root;
    uint32_t site;
    uint32_t otherSite;

    auto operator<=>(const Place&) const = default;
  };

  Findings(const Wording& wording, Printed& printed);

  bool wants(Fault fault) const { return !(ignored_ >> static_cast<unsigned>(fault) & 1); }

  /// Prints a new finding at once, since the kernel may never end.
  void add(const Place& place, const std::function<std::string()>& describe);

  /// Names the launch, and leaves the exception for the next wait.
  void conclude();

private:
  enum class Reaction { Throw, Continue, Trap };

  void report(const Place& place, const std::string& text);

  const Wording& wording_;
  Printed& printed_;
  Reaction reaction_ = Reaction::Throw;
  uint32_t ignored_ = 0;

  std::map<Place, uint64_t> counts_;
  /// A missing barrier often shows as an unset read first. These wait to see whether a race explains them.
  std::vector<std::pair<Place, std::string>> unsetReads_;
  std::set<std::string> folded_;
  std::string first_;
  bool hasPrinted_ = false;
};

} // namespace reamp::runtime::checked
