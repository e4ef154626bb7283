#pragma once

#include <ios>
#include <string>

namespace std {

// The name under which this system opens a file that Windows would find, for as long as the object lives.
// Text that is only read has each CRLF made a newline.
class __reamp_file_name {
public:
  __reamp_file_name(const string& __name, ios_base::openmode __mode);
  __reamp_file_name(const wstring& __name, ios_base::openmode __mode);
  __reamp_file_name(const __reamp_file_name&) = delete;
  ~__reamp_file_name();

  const char* c_str() const { return _M_name.c_str(); }

private:
  string _M_name;
  int _M_copy = -1;
};

} // namespace std
