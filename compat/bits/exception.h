// Visual C++'s std::exception can carry a text. reamp++ puts this class in its place where a program passes
// one, or derives from it.
#pragma once

#include_next <bits/exception.h>

// The texts are kept outside the objects, so that a derived class has the layout that g++ gives it.
extern "C" void __reamp_keep_text(const void* __owner, const char* __text) noexcept;
extern "C" const char* __reamp_kept_text(const void* __owner) noexcept;

namespace std {

class __reamp_exception : public std::exception {
public:
  // For the derived classes, which call their base by this name.
  typedef __reamp_exception exception;

  __reamp_exception() noexcept {}
  // The number is Visual C++'s way to say that the text needs no copy.
  explicit __reamp_exception(const char* __text, int = 0) noexcept { __reamp_keep_text(this, __text); }
  __reamp_exception(const std::exception& __other) noexcept : __reamp_exception(__other.what()) {}
  __reamp_exception(const __reamp_exception& __other) noexcept { *this = __other; }
  ~__reamp_exception() override { __reamp_keep_text(this, nullptr); }

  __reamp_exception& operator=(const __reamp_exception& __other) noexcept {
    __reamp_keep_text(this, __reamp_kept_text(&__other));
    return *this;
  }

  const char* what() const noexcept override {
    const char* __text = __reamp_kept_text(this);
    return __text ? __text : std::exception::what();
  }
};

} // namespace std
