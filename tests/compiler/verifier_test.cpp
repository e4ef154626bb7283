#include "compiler/kernel/verifier.h"
#include "parsed_kernel.h"

#include <gmock/gmock.h>

namespace reamp::compiler {
namespace {

std::string verdict(const std::string& body, const std::string& otherFunctions = "") {
  ParsedKernel kernel(body, otherFunctions);
  return findViolation(kernel.form).value_or(Violation{nullptr, "valid"}).reason;
}

TEST(Verifier, AcceptsTheKernelForm) {
  EXPECT_EQ(verdict(R"(
    %id = call i32 @reamp.local_id.i32(i32 0)
    %count = call i32 @reamp.argument.i32(i32 48)
    %value = call i32 @reamp.load.i32(i32 2, i32 %id, i32 %count, i32 4, i32 0)
    call void @reamp.store.void(i32 3, i32 %id, i32 64, i32 4, i32 0, i32 %value)
    call void @reamp.barrier.void(i32 3)
    ret void)"),
            "valid");
}

TEST(Verifier, NamesEachBrokenProperty) {
  const std::pair<const char*, const char*> cases[] = {
      {"%p = alloca i32", "a value of a type other than"},
      {"%v = add <2 x i32> zeroinitializer, zeroinitializer", "a value of a type other than"},
      {"%v = add i128 1, 2", "a value of a type other than"},
      {"%v = load i32, ptr null", "an operand of a type other than"},
      {"%v = add i32 poison, 1", "undefined"},
      {"%v = frem float 1.0, 2.0", "the operation 'frem'"},
      {"%v = call float @llvm.sin.f32(float 1.0)", "a call of 'llvm.sin.f32'"},
      {"%v = call i32 @reamp.load.i32(i32 9, i32 0, i32 1, i32 4, i32 0)", "no root"},
      {"%v = call i32 @reamp.load.i32(i32 2, i32 0, i32 1, i32 4, i32 2)", "misaligned"},
      {"%v = call i32 @reamp.load.i32.3i1(i32 2, i32 0, i1 false, i32 4, i32 0)", "with no limit"},
      {"call void @reamp.store.void(i32 2, i32 0, i32 1, i32 4, i32 0, i32 7)", "marks deny"},
      {"call void @reamp.store.void(i32 4, i32 0, i32 1, i32 4, i32 0, i32 7)", "constant memory"},
      {"%v = call i32 @reamp.global_id.i32(i32 0)", "the other kind of domain"},
      {"ret void\n dead:", "an unreachable block"},
      {"br i1 true, label %a, label %b\n a: ret void\n b:", "more than one return"},
      {"br i1 true, label %a, label %b\n a: br label %b\n b: br i1 true, label %a, label %c\n c:",
       "irreducible"},
      {"br label %a\n a: %v = add i32 1, 1\n br i1 true, label %a, label %b\n b: %w = add i32 %v, 1",
       "LCSSA"},
  };
  for (auto [body, reason] : cases)
    EXPECT_THAT(verdict(std::string(body) + "\n ret void"), testing::HasSubstr(reason)) << body;
}

TEST(Verifier, AllowsOnlyPureFunctions) {
  auto withFunction = [](const std::string& call) {
    return verdict("%v = call i32 @f()\n ret void",
                   "define i32 @f() {\n %v = call i32 " + call + "\n ret i32 %v\n}");
  };
  EXPECT_EQ(withFunction("@reamp.load.i32(i32 4, i32 0, i32 1, i32 4, i32 0)"), "valid");
  EXPECT_EQ(withFunction("@reamp.load.i32(i32 3, i32 0, i32 1, i32 4, i32 0)"),
            "a function that is not pure");
  EXPECT_EQ(withFunction("@reamp.local_id.i32(i32 0)"), "a function that is not pure");
}

} // namespace
} // namespace reamp::compiler
