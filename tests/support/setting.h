#pragma once

#include <cstdlib>
#include <string>

/// An environment variable that the runtime reads at each launch, set for one scope.
class Setting {
public:
  Setting(const char* name, const char* value) : name_(name) {
    if (const char* outer = std::getenv(name))
      outer_ = outer;
    set(value);
  }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { set(outer_.empty() ? nullptr : outer_.c_str()); }

private:
  void set(const char* value) const {
#ifdef _WIN32
    _putenv_s(name_, value ? value : "");
#else
    value ? setenv(name_, value, 1) : unsetenv(name_);
#endif
  }

  const char* name_;
  std::string outer_;
};

/// For a test of what a faulty kernel does on every device. `checked` reports all other faults.
class DeliberateFaults : Setting {
public:
  explicit DeliberateFaults(const char* kinds) : Setting("REAMP_IGNORE", kinds) {}
};
