// Clang's options under --reamp-msvc, which clangd needs too.
#pragma once

namespace reamp::compiler {

/// Visual C++ 2015 as far as Clang can imitate it. The rest is in the front end and in compat/.
inline constexpr const char* kVisualCxxOptions[] = {
    "-fms-compatibility",
    "-fms-extensions",
    "-fms-compatibility-version=19.00",
    "-fms-define-stdc",
    "-fdelayed-template-parsing",
    "-foperator-names",
    "-fgnuc-version=4.2.1",
    // As /fp:precise. Programs compare a kernel's result with the host's, bit for bit.
    "-ffp-contract=off",
    // Its optimiser exploits none of these.
    "-fno-strict-aliasing",
    "-fno-strict-return",
    "-fwrapv",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
    "-Wno-microsoft",
    "-Wno-c++11-narrowing",
    "-Wno-address-of-temporary",
    "-Wno-invalid-token-paste",
    "-Wno-register",
    "-Wno-deprecated-declarations",
    "-Wno-format",
    "-Wno-ignored-attributes",
    "-Wno-reserved-user-defined-literal",
    "-Wno-writable-strings",
    "-Wno-dynamic-exception-spec",
    "-Wno-unknown-pragmas",
    "-Wno-ignored-pragmas",
    "-Wno-nonportable-include-path",
    "-Wno-delayed-template-parsing-in-cxx20",
};

} // namespace reamp::compiler
