#pragma once

#include "runtime/support/error.h"

#include <dlfcn.h>

namespace reamp::runtime {

/// A driver or a loader. It is never closed, since its threads may outlive any owner.
class SharedLibrary {
public:
  /// `title` names it in a sentence, and `requirement` says which version has all the symbols.
  SharedLibrary(const char* file, const char* title, const char* requirement)
      : handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)), file_(file), requirement_(requirement) {
    if (!handle_)
      fail(REAMP_UNSUPPORTED, title, " could not be loaded: ", dlerror());
  }

  template <class Function>
  void find(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(dlsym(handle_, symbol));
    if (!function)
      fail(REAMP_UNSUPPORTED, file_, " has no ", symbol, "; ", requirement_);
  }

private:
  void* handle_;
  const char* file_;
  const char* requirement_;
};

} // namespace reamp::runtime
