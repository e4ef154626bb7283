#include "compiler/frontend/hlsl/limits.h"

#include <llvm/ADT/StringExtras.h>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reamp::compiler::hlsl {
namespace {

constexpr rlim_t kMostSeconds = 3;
constexpr rlim_t kMostBytes = rlim_t{1} << 30;
constexpr int kDeepestBrackets = 256;
constexpr int kMostOperators = 4000;
constexpr int kMostBranches = 10'000;

/// Counts what may each stand for one more level of the syntax tree.
struct Nesting {
  std::string add(llvm::StringRef word) {
    const char first = word.front();
    brackets += int{llvm::StringRef("([{").contains(first)} - int{llvm::StringRef(")]}").contains(first)};
    isInList = first == ';' ? false : isInList || first == '{';
    operators += llvm::StringRef("+-*/%&|^~!<>=?.,([").contains(first);
    if (first == ';' || (isInList && first == ','))
      operators = 0;
    branches += llvm::is_contained({"if", "for", "while", "do", "case"}, word);
    if (brackets <= 0)
      brackets = branches = 0;
    auto beyond = [](int count, int most, const char* what) {
      return count > most ? "more than " + std::to_string(most) + what : "";
    };
    return beyond(brackets, kDeepestBrackets, " brackets are open here") +
           beyond(operators, kMostOperators, " operators stand in this statement") +
           beyond(branches, kMostBranches, " branches and loops stand in this function");
  }

  int brackets = 0;
  int operators = 0;
  int branches = 0;
  bool isInList = false;
};

} // namespace

bool endsSoon(llvm::function_ref<void()> step) {
  const pid_t child = fork();
  if (child == 0) {
    for (int number : {SIGABRT, SIGBUS, SIGSEGV, SIGXCPU})
      std::signal(number, SIG_DFL);
    for (auto [resource, most] :
         {std::pair{RLIMIT_CPU, kMostSeconds}, {RLIMIT_DATA, kMostBytes}, {RLIMIT_CORE, 0}}) {
      const rlimit limit{most, most};
      setrlimit(resource, &limit);
    }
    std::set_new_handler([] { _exit(1); });
    step();
    _exit(0);
  }
  int status = 0;
  return child < 0 || waitpid(child, &status, 0) != child || status == 0;
}

std::optional<Remark> findExcess(llvm::StringRef text, const std::string& file) {
  SourcePosition position{file, 0};
  if (text.size() > kLargestText)
    return Remark{position,
                  "with its includes and macros, it is larger than the 4 MiB that a shader may have"};
  Nesting nesting;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    ++position.line;
    if (line.consume_front("#line ") && !line.consumeInteger(10, position.line)) {
      --position.line;
      position.file = line.contains('"') ? line.trim(" \"").str() : position.file;
      continue;
    }
    while (!line.empty()) {
      const size_t length =
          line.take_while([](char each) { return llvm::isAlnum(each) || each == '_'; }).size();
      const llvm::StringRef word = line.take_front(std::max<size_t>(length, 1));
      if (std::string excess = nesting.add(word); !excess.empty())
        return Remark{position, excess};
      line = line.drop_front(word.size());
    }
  }
  return std::nullopt;
}

} // namespace reamp::compiler::hlsl
