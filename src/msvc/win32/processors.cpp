#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/system.h>

#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <vector>

namespace reamp::msvc {
namespace {

using Relation = SYSTEM_LOGICAL_PROCESSOR_INFORMATION;

/// The first word of a file in the processor's folder, or an empty string.
std::string readProcessorFile(int processor, const std::string& name) {
  std::string word;
  std::ifstream("/sys/devices/system/cpu/cpu" + std::to_string(processor) + "/" + name) >> word;
  return word;
}

CACHE_DESCRIPTOR describeCache(int processor, const std::string& folder) {
  auto number = [&](const char* name) {
    return std::strtoul(readProcessorFile(processor, folder + name).c_str(), nullptr, 10);
  };
  const std::string type = readProcessorFile(processor, folder + "type");
  return {static_cast<BYTE>(number("level")), static_cast<BYTE>(number("ways_of_associativity")),
          static_cast<WORD>(number("coherency_line_size")), static_cast<DWORD>(number("size") * 1024),
          type == "Data"          ? CacheData
          : type == "Instruction" ? CacheInstruction
                                  : CacheUnified};
}

/// As in GetSystemInfo, the first 64 processors that this process may use have the lowest bits of a mask.
std::vector<Relation> findRelations() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::map<std::pair<LOGICAL_PROCESSOR_RELATIONSHIP, std::string>, Relation> groups;
  ULONG_PTR bit = 1;
  for (int processor = 0; processor < CPU_SETSIZE && bit != 0; ++processor) {
    if (!CPU_ISSET(processor, &allowed))
      continue;
    auto join = [&](LOGICAL_PROCESSOR_RELATIONSHIP kind, const std::string& group) -> Relation& {
      Relation& relation = groups[{kind, group}];
      relation.Relationship = kind;
      relation.ProcessorMask |= bit;
      return relation;
    };
    const std::string siblings = readProcessorFile(processor, "topology/thread_siblings_list");
    Relation& core = join(RelationProcessorCore, siblings.empty() ? std::to_string(processor) : siblings);
    core.ProcessorCore.Flags = core.ProcessorMask == bit ? 0 : LTP_PC_SMT;
    join(RelationProcessorPackage, readProcessorFile(processor, "topology/physical_package_id"));
    join(RelationNumaNode, "");
    for (int number = 0;; ++number) {
      const std::string folder = "cache/index" + std::to_string(number) + "/";
      const std::string sharers = readProcessorFile(processor, folder + "shared_cpu_list");
      if (sharers.empty())
        break;
      join(RelationCache, folder + sharers).Cache = describeCache(processor, folder);
    }
    bit <<= 1;
  }
  std::vector<Relation> relations;
  relations.reserve(groups.size());
  for (const auto& group : groups)
    relations.push_back(group.second);
  return relations;
}

} // namespace

extern "C" BOOL GetLogicalProcessorInformation(Relation* to, DWORD* size) {
  const std::vector<Relation> relations = findRelations();
  const DWORD room = to == nullptr ? 0 : *size;
  *size = relations.size() * sizeof(Relation);
  if (room < *size)
    return failWith(ERROR_INSUFFICIENT_BUFFER);
  std::ranges::copy(relations, to);
  return TRUE;
}

} // namespace reamp::msvc
