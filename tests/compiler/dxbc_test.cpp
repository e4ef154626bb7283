#include "image/dxbc/container.h"
#include "image/dxbc/validator.h"

#include <gmock/gmock.h>

#include <cstring>

namespace reamp::image::dxbc {
namespace {

const Operand kWritten = Operand::of({File::Temp, 0}, Selection::Mask, 1);
const Operand kRead = Operand::of({File::Temp, 0}, Selection::One);
const Operand kThread = Operand::of({File::ThreadInGroup, 0}, Selection::One);
const Operand kUniform = Operand::constant(0, 5);
const Instruction kBarrier{Opcode::Sync, {}, SyncsThreads | SyncsShared};

Instruction groupOf(uint32_t x, uint32_t y, uint32_t z) {
  return {Opcode::DeclareGroup, {Operand::plain(x), Operand::plain(y), Operand::plain(z)}};
}

Instruction sharedOf(uint32_t number, uint32_t bytes) {
  return {Opcode::DeclareShared, {Operand::of({File::Shared, number}), Operand::plain(bytes)}};
}

Instruction copyOf(const Operand& source) {
  return {Opcode::Move, {kWritten, source}};
}

Instruction branchOn(const Operand& condition) {
  return {Opcode::If, {condition}, IfNotZero};
}

Instruction storeAt(uint32_t address) {
  return {Opcode::Store,
          {Operand::of({File::Shared, 0}, Selection::Mask, 1), Operand::immediate(address), kRead}};
}

/// `rest` may begin with more declarations.
Program shaderOf(const Program& rest, const Instruction& group = groupOf(16, 16, 4)) {
  Program program{{Opcode::DeclareConstants, {{File::Constants, Selection::Swizzle, kXyzw, 0, 0, 2}}},
                  {Opcode::DeclareInput, {Operand::of({File::ThreadInGroup, 0}, Selection::Mask, 1)}},
                  {Opcode::DeclareTemps, {Operand::plain(1)}},
                  sharedOf(0, 1024),
                  group};
  program.insert(program.end(), rest.begin(), rest.end());
  program.push_back({Opcode::Return});
  return program;
}

#define EXPECT_INVALID(text, ...)                                                                            \
  EXPECT_THAT([&] { validate(shaderOf(__VA_ARGS__)); },                                                      \
              testing::ThrowsMessage<InvalidShader>(testing::HasSubstr(text)))

TEST(DxbcValidator, HoldsToTheLimits) {
  EXPECT_NO_THROW(validate(shaderOf({sharedOf(1, 31 * 1024), storeAt(1020)})));
  EXPECT_INVALID("2048 threads in a group", {}, groupOf(32, 32, 2));
  EXPECT_INVALID("65 threads along one axis", {}, groupOf(1, 1, 65));
  EXPECT_INVALID("32772 bytes of group memory", {sharedOf(1, 31 * 1024 + 4)});
  EXPECT_INVALID("4097 registers",
                 {{Opcode::DeclareArray, {Operand::plain(0), Operand::plain(4096), Operand::plain(1)}}});
  EXPECT_INVALID("65 slots", {{Opcode::DeclareUnordered, {Operand::of({File::Unordered, 64})}}});
  EXPECT_INVALID("129 slots", {{Opcode::DeclareResource, {Operand::of({File::Resource, 128})}}});
  Program deep(65, branchOn(kUniform));
  deep.resize(130, {Opcode::EndIf});
  EXPECT_INVALID("65 levels", deep);
}

TEST(DxbcValidator, WantsEverythingDeclared) {
  EXPECT_INVALID("a temp is not declared", {copyOf(Operand::of({File::Temp, 1}, Selection::One))});
  EXPECT_INVALID("a register is not declared", {copyOf(Operand::of({File::GroupId, 0}, Selection::One))});
  EXPECT_INVALID("a component is not declared", {copyOf(Operand::of(kThread.whole(), Selection::One, 1))});
  EXPECT_INVALID("beyond its declaration", {copyOf(Operand::constant(0, 8))});
  EXPECT_INVALID("declared twice", {sharedOf(0, 4)});
  EXPECT_INVALID("follows an instruction", {copyOf(kThread), sharedOf(1, 4)});
  EXPECT_INVALID("flags do not enable",
                 {{Opcode::FloatToDouble, {Operand::of(kRead.whole(), Selection::Mask, 3), kRead}}});
}

TEST(DxbcValidator, ChecksOperandsAndNesting) {
  Operand negated = kRead;
  negated.modifiers = Negated;
  EXPECT_INVALID("number of operands", {{Opcode::Add, {kWritten, kRead}}});
  EXPECT_INVALID("at 'mov vThreadIDInGroup.x, r0.x', an operand is of the wrong kind",
                 {{Opcode::Move, {kThread, kRead}}});
  EXPECT_INVALID("modifier", {{Opcode::And, {kWritten, kRead, negated}}});
  EXPECT_INVALID("multiple of 4", {storeAt(2)});
  EXPECT_INVALID("beyond the group's memory", {storeAt(1024)});
  EXPECT_INVALID("outside all loops", {{Opcode::Break}});
  EXPECT_INVALID("not open", {{Opcode::Loop}, {Opcode::EndIf}});
  EXPECT_INVALID("does not end with ret", {{Opcode::Loop}});
}

TEST(DxbcValidator, AllowsBarriersInUniformFlowOnly) {
  const char* divergent = "only some threads";
  const Instruction loop{Opcode::Loop}, leave{Opcode::Break}, endIf{Opcode::EndIf}, endLoop{Opcode::EndLoop};
  EXPECT_NO_THROW(validate(shaderOf({copyOf(kThread), copyOf(kUniform), branchOn(kRead), kBarrier, endIf})));
  EXPECT_NO_THROW(validate(shaderOf({loop, branchOn(kThread), leave, endIf, endLoop, kBarrier})));
  EXPECT_INVALID(divergent, {branchOn(kThread), kBarrier, endIf});
  EXPECT_INVALID(divergent, {branchOn(kThread), {Opcode::Return}, endIf, kBarrier});
  EXPECT_INVALID(divergent, {loop, kBarrier, branchOn(kThread), leave, endIf, endLoop});
  EXPECT_INVALID(divergent, {branchOn(kThread), copyOf(kUniform), endIf, branchOn(kRead), kBarrier, endIf});
  EXPECT_INVALID(divergent,
                 {copyOf(kUniform), loop, branchOn(kRead), kBarrier, endIf, copyOf(kThread), endLoop});
}

TEST(DxbcContainer, GivesTheProgramBackOrRefusesIt) {
  const Program program = shaderOf({copyOf(kUniform), storeAt(8), kBarrier});
  const std::string bytes = writeContainer(program);
  EXPECT_EQ(readContainer(bytes), program);
  for (size_t place = 0; place < bytes.size(); ++place) {
    std::string changed = bytes;
    changed[place] ^= 1;
    EXPECT_THROW(readContainer(changed), InvalidShader);
    EXPECT_THROW(readContainer(bytes.substr(0, place)), InvalidShader);
  }
}

// The values are those of code that reproduces the checksums of Microsoft's compiler, with either padding.
TEST(DxbcContainer, HasDirect3dsChecksum) {
  EXPECT_EQ(checksumOf(std::string(116, 'a'))[0], 0x14808e90U);
  EXPECT_EQ(checksumOf(std::string(120, 'a'))[0], 0x5b479484U);
}

} // namespace
} // namespace reamp::image::dxbc
