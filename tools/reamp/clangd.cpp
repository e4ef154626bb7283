#include "commands.h"
#include "compiler/driver/visual_cxx_options.h"

#include <iostream>
#include <vector>

namespace reamp::tool {
namespace {

using Words = std::vector<std::string>;

/// Without `restrict`, the overloads that differ only in it collide. The others are for what reamp++ mends.
const Words kFalseErrors = {"ambiguous_reference",
                            "constructor_redeclared",
                            "conv_function_redeclared",
                            "member_redeclared",
                            "missing_dependent_template_keyword",
                            "ovl_ambiguous_call",
                            "ovl_diff_return_type",
                            "redefinition",
                            "template_kw_missing",
                            "using_decl_conflict",
                            "using_decl_conflict_reverse"};

const Words kFalseErrorsInVisualCxx = {"cannot_pass_non_pod_arg_to_vararg",

                                       "lvalue_reference_bind_to_temporary",
                                       "main_returns_nonint",
                                       "return_has_expr",
                                       "return_missing_expr",
                                       "typename_missing"};

void printYamlList(std::string_view key, const Words& words) {
  std::cout << "  " << key << ":\n";
  for (const std::string& word : words) {
    std::cout << "    - '";
    for (char character : word)
      std::cout << (character == '\'' ? "''" : std::string{character});
    std::cout << "'\n";
  }
}

} // namespace

void printClangdSettings(Arguments arguments) {
  for (std::string_view argument : arguments)
    if (argument != "--msvc")
      throw UsageError("'clangd' has no option '" + std::string(argument) + "'");
  const std::filesystem::path prefix = installationPrefix();
  const std::string compat = prefix / "lib/reamp/compat";
  Words added{"-D__REAMP__=1", "-Drestrict(...)=", "-Dtile_static=static",
              "-fdeclspec",    "-ferror-limit=0",  "-isystem" + compat + "/editor"};
  Words suppressed = kFalseErrors;
  if (!arguments.empty()) {
    added.insert(added.end(), std::begin(compiler::kVisualCxxOptions), std::end(compiler::kVisualCxxOptions));
    added.insert(added.end(), {"-D__REAMP_MSVC__=1", "-isystem" + compat, "-isystem" + compat + "/posix",
                               "-imacros" + compat + "/posix/sal.h"});
    suppressed.insert(suppressed.end(), kFalseErrorsInVisualCxx.begin(), kFalseErrorsInVisualCxx.end());
  }
  added.push_back("-idirafter" + (prefix / "include").string());

  std::cout << "CompileFlags:\n";
  printYamlList("Remove", {"--reamp-*", "-static-libreamp", "-finput-charset=*"});
  printYamlList("Add", added);
  std::cout << "Diagnostics:\n";
  printYamlList("Suppress", suppressed);
}

} // namespace reamp::tool
