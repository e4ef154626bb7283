#pragma once

#include <ios>
#include <string>

namespace std {

template <class _Name>
const _Name& __reamp_file_name(const _Name& __name, ios_base::openmode) {
  return __name;
}

} // namespace std
