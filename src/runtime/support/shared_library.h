#pragma once

#include "os/os.h"
#include "runtime/support/error.h"

namespace reamp::runtime {

/// A driver or a loader. It is never closed, since its threads may outlive any owner.
class SharedLibrary {
public:
  /// `title` names it in a sentence, and `requirement` says which version has all the symbols.
  SharedLibrary(const char* file, const char* title, const char* requirement)
      : file_(file), requirement_(requirement) {
    if (os::isStaticProgram())
      fail(REAMP_UNSUPPORTED, title,
           " cannot be loaded by a program linked with -static; use -static-libreamp");
    library_ = os::openLibrary(file);
    if (!library_.handle)
      fail(REAMP_UNSUPPORTED, title, " could not be loaded: ", library_.problem);
  }

  template <class Function>
  void find(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(library_.find(symbol));
    if (!function)
      fail(REAMP_UNSUPPORTED, file_, " has no ", symbol, "; ", requirement_);
  }

private:
  os::Library library_;
  const char* file_;
  const char* requirement_;
};

} // namespace reamp::runtime
