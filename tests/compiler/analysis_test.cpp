// Kernel tests show that results are right. These show that the analyses are also sharp, since a value that
// is needlessly taken to vary costs only speed.
#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/value_ranges.h"
#include "compiler/structure/stretches.h"
#include "compiler/targets/cpu/frame.h"
#include "compiler/targets/shader/steps.h"
#include "parsed_kernel.h"

#include <gmock/gmock.h>

namespace reamp::compiler {
namespace {

constexpr const char* kStart = R"(
  entry:
    %id = call i32 @reamp.local_id.i32(i32 0)
    %n = call i32 @reamp.argument.i32(i32 0)
    %inside = icmp slt i32 %id, %n
    %many = icmp sgt i32 %n, 5
)";

class Analysis {
public:
  explicit Analysis(const std::string& rest)
      : kernel_(kStart + rest), body_(structureFunction(*kernel_.form.entry)),
        shapes_(body_, 8, [&](const llvm::Value* value) { return seedShape(Frame{kernel_.form}, value); }) {}

  std::string shape(llvm::StringRef name) const {
    Shape found = shapes_.of(kernel_[name]);
    return !found.hasStride() ? "any" : (found.isExact() ? "" : "likely ") + std::to_string(found.stride);
  }

  bool isConvergent(llvm::StringRef block) const {
    return shapes_.divergence().isConvergent(llvm::cast<llvm::BasicBlock>(kernel_[block]));
  }

  std::string outline() const { return outline(body_); }

private:
  static std::string outline(const Sequence& sequence) {
    constexpr const char* words[] = {"", "if", "block", "loop", "break ", "continue ", "return"};
    std::string text;
    for (const Statement& statement : sequence) {
      text += (text.empty() ? "" : " ") + std::string(words[static_cast<int>(statement.kind)]);
      for (const Sequence* inner : {&statement.body, &statement.otherwise})
        text += inner->empty() ? "" : "{" + outline(*inner) + "}";
      if (statement.body.empty() && statement.kind != Statement::Kind::Return)
        text += statement.block->getName();
    }
    return text;
  }

  ParsedKernel kernel_;
  Sequence body_;
  Shapes shapes_;
};

std::string diamond(const std::string& condition) {
  return "br i1 " + condition + R"(, label %then, label %join
    then:
      %next = add i32 %id, 1
      br label %join
    join:
      %number = phi i32 [1, %then], [2, %entry]
      %index = phi i32 [%next, %then], [%id, %entry]
      ret void)";
}

std::string countUpTo(const std::string& end) {
  return R"(br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %index = phi i32 [%id, %entry], [%further, %loop]
      %next = add i32 %i, 1
      %further = add i32 %index, %n
      %more = icmp slt i32 %next, )" +
         end + R"(
      br i1 %more, label %loop, label %exit
    exit:
      %last = phi i32 [%next, %loop]
      ret void)";
}

TEST(Structure, NestsBranchesAndPutsExitsAfterTheirLoop) {
  EXPECT_EQ(Analysis(diamond("%many")).outline(), "entry block{if{then break join}{break join}} join return");
  EXPECT_EQ(Analysis(countUpTo("%n")).outline(),
            "entry block{loop{loop if{continue loop}{break exit}}} exit return");
}

TEST(Divergence, OnlyADivergentBranchMakesItsJoinVary) {
  Analysis uniform(diamond("%many"));
  EXPECT_EQ(uniform.shape("number"), "0");
  EXPECT_EQ(uniform.shape("index"), "1");
  EXPECT_TRUE(uniform.isConvergent("then"));

  Analysis divergent(diamond("%inside"));
  EXPECT_EQ(divergent.shape("number"), "any");
  EXPECT_EQ(divergent.shape("index"), "likely 1");
  EXPECT_FALSE(divergent.isConvergent("then"));
  EXPECT_TRUE(divergent.isConvergent("join"));
}

TEST(Divergence, ACounterVariesOnlyAfterALoopThatThreadsLeaveApart) {
  EXPECT_EQ(Analysis(countUpTo("%n")).shape("last"), "0");

  Analysis apart(countUpTo("%id"));
  EXPECT_EQ(apart.shape("i"), "0");
  EXPECT_EQ(apart.shape("index"), "1");
  EXPECT_EQ(apart.shape("last"), "any");
  EXPECT_FALSE(apart.isConvergent("loop"));
  EXPECT_TRUE(apart.isConvergent("exit"));
}

TEST(Shapes, FollowIndexArithmetic) {
  Analysis analysis(R"(
    %tripled = mul i32 %id, 3
    %reversed = sub i32 %n, %tripled
    %column = mul i32 %id, %n
    %clamped = call i32 @llvm.smin.i32(i32 %id, i32 %n)
    %wide = sext i32 %clamped to i64
    %row = udiv i32 %id, %n
    %inRow = urem i32 %id, %n
    %pair = lshr i32 %id, 1
    %loaded = call i32 @reamp.load.i32(i32 2, i32 %n, i32 9, i32 4, i32 0)
    ret void)");
  const std::pair<const char*, const char*> expected[] = {
      {"tripled", "3"},     {"reversed", "-3"},    {"column", "any"},     {"clamped", "likely 1"},
      {"wide", "likely 1"}, {"row", "likely 0"},   {"inRow", "likely 1"}, {"pair", "any"},
      {"loaded", "0"},      {"inside", "likely 0"}};
  for (auto [name, shape] : expected)
    EXPECT_EQ(analysis.shape(name), shape) << name;
}

TEST(ValueRanges, BoundACounterOnlyIfItCannotWrap) {
  auto rangeWith = [](const std::string& step) {
    ParsedKernel kernel(R"(
      entry:
        %id = call range(i32 0, 16) i32 @reamp.local_id.i32(i32 0)
        br label %loop
      loop:
        %i = phi i32 [%id, %entry], [%next, %loop]
        %next = add i32 %i, )" +
                        step + R"(
        %more = icmp slt i32 %next, 18
        br i1 %more, label %loop, label %exit
      exit:
        ret void)");
    return ValueRanges(*kernel.form.entry).at(kernel["i"], llvm::cast<llvm::Instruction>(kernel["next"]));
  };
  EXPECT_EQ(rangeWith("16").getUnsignedMax(), 17U);
  EXPECT_TRUE(rangeWith("-1").getSignedMin().isNegative());
  EXPECT_TRUE(rangeWith("2147483640").getSignedMin().isNegative());
}

TEST(Barriers, OrderBuffersOnlyBetweenAccessesThatMayConflict) {
  // Each letter is a read, a write or a barrier, and the result has a 1 for each barrier that orders buffers.
  auto ordering = [](std::string_view steps) {
    std::string body;
    for (char step : steps)
      body += step == 'r'   ? "call i32 @reamp.load.i32(i32 2, i32 0, i32 9, i32 4, i32 0)\n"
              : step == 'w' ? "call void @reamp.store.void(i32 2, i32 0, i32 9, i32 4, i32 0, i32 0)\n"
                            : "call void @reamp.barrier.void(i32 3)\n";
    ParsedKernel kernel(body + "ret void");
    shader::ShaderForm form{kernel.form.clone(), {}, {}};
    shader::narrowBarriers(form);
    std::string result;
    for (llvm::CallInst* barrier : findOps(*form.kernel.entry, {Op::Barrier}))
      result += selectorOf(barrier) == FenceTile ? '0' : '1';
    return result + (form.sharesBuffers ? " shared" : "");
  };
  EXPECT_EQ(ordering("r|r|"), "00");
  EXPECT_EQ(ordering("r||w|"), "010");
  EXPECT_EQ(ordering("|w||r"), "001 shared");
  EXPECT_EQ(ordering("w|w"), "1 shared");
}

TEST(Stretches, KeepOnlyWhatCrossesABarrierAndIsNotRecomputed) {
  ParsedKernel kernel(std::string(kStart) + R"(
      %loaded = call i32 @reamp.load.i32(i32 2, i32 %id, i32 %n, i32 4, i32 0)
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      call void @reamp.barrier.void(i32 3)
      call void @reamp.store.void(i32 3, i32 %id, i32 64, i32 4, i32 0, i32 %loaded)
      %next = add i32 %i, 1
      %more = icmp slt i32 %next, %n
      br i1 %more, label %loop, label %exit
    exit:
      ret void)");
  Stretches stretches = splitAtBarriers(*kernel.form.entry, [](const llvm::Instruction& value) {
    return opOf(&value) == Op::LocalId || opOf(&value) == Op::Argument;
  });
  using testing::ElementsAre;
  EXPECT_THAT(stretches.kept, ElementsAre(nullptr, kernel["loaded"], kernel["i"]));
  ASSERT_THAT(stretches.successors, ElementsAre(ElementsAre(1), ElementsAre(1)));
  for (llvm::CallInst* keep : findOps(*stretches.functions[1], {Op::Keep}))
    EXPECT_NE(selectorOf(keep), 1U) << "an unchanged value is kept again";
  EXPECT_THAT(findOps(*stretches.functions[1], {Op::Barrier}), testing::IsEmpty());
}

} // namespace
} // namespace reamp::compiler
