// Takes the place of plugins.cpp where the harness and its one contender are a single program.
#include "plugins.h"

namespace bench {

Contender loadContender(const std::filesystem::path&, const std::string& name) {
  Contender contender{name, name.substr(name.find('@') + 1), "", benchKernels()};
  return described(std::move(contender), benchDescribe);
}

} // namespace bench
