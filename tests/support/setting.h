#pragma once

#include <cstdlib>

/// An environment variable that the runtime reads at each launch, set for one scope.
class Setting {
public:
  Setting(const char* name, const char* value) : name_(name) { setenv(name, value, 1); }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { unsetenv(name_); }

private:
  const char* name_;
};

/// For a test of what a faulty kernel does on every device. `checked` reports all other faults.
class DeliberateFaults : Setting {
public:
  explicit DeliberateFaults(const char* kinds) : Setting("REAMP_IGNORE", kinds) {}
};
