// A Direct3D 11 compute shader, as far as Reamp uses cs_5_0: one value an instruction, and raw buffers. The
// numbers are those of Microsoft's tokenized program format.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace reamp::image::dxbc {

enum class Opcode : uint32_t {
#define REAMP_OPCODE(name, number, ...) name = (number),
#include "image/dxbc/opcodes.def"
};

enum class Needs { Nothing, Doubles, FullDoubles };

struct OpcodeTraits {
  Opcode opcode;
  std::string_view mnemonic;
  std::string_view operands; ///< opcodes.def explains the letters.
  Needs needs;

  bool isDeclaration() const { return mnemonic.starts_with("dcl_"); }
};

std::span<const OpcodeTraits> allOpcodes();
/// Throws InvalidShader for an unknown one.
const OpcodeTraits& traitsOf(Opcode opcode);

/// Bits of Instruction::controls. Their meaning depends on the opcode.
enum Control : uint32_t {
  EnablesDoubles = 1 << 12,
  EnablesFullDoubles = 1 << 17,
  GloballyCoherent = 1 << 16,
  IfNotZero = 1 << 18,
  SyncsThreads = 1 << 11,
  SyncsShared = 1 << 12,
  SyncsUnordered = 1 << 14,
};

/// An instruction that rounds has the mask of the components that no driver may refactor at this bit.
constexpr unsigned kPreciseShift = 19;
bool rounds(Opcode opcode);

enum class File : uint8_t {
  Temp = 0,
  Array = 3,
  Immediate = 4,
  Resource = 7,
  Constants = 8,
  Label = 10,
  Null = 13,
  Unordered = 30,
  Shared = 31,
  GroupId = 33,
  ThreadInGroup = 34,
  Number = 255, ///< No operand of the format, but a bare word in a declaration.
};

struct Register {
  File file;
  uint32_t number;

  auto operator<=>(const Register&) const = default;
};

/// How Operand::components names x, y, z and w: not at all, a bit each, two bits for each of four, or one.
enum class Selection : uint8_t { None, Scalar, Mask, Swizzle, One };

enum Modifier : uint8_t { Negated = 1, Absolute = 2 };

constexpr uint32_t kComponents = 4;
constexpr uint8_t kXyzw = 0xe4;
constexpr uint8_t kXyxy = 0x44;
constexpr uint8_t kZwzw = 0xee;

struct Operand {
  File file = File::Null;
  Selection selection = Selection::None;
  uint8_t components = 0;
  uint8_t modifiers = 0;
  uint32_t number = 0;  ///< Of the register, or an immediate's value.
  uint32_t element = 0; ///< Of an array or a constant buffer.
  /// For an array: the word of the temps, counted from r0.x, that is added to `element`.
  std::optional<uint32_t> indexWord = std::nullopt;

  static Operand immediate(uint32_t value) { return {File::Immediate, Selection::Scalar, 0, 0, value}; }
  static Operand plain(uint32_t value) { return {File::Number, Selection::None, 0, 0, value}; }
  static Operand of(Register whole, Selection selection = Selection::None, uint8_t components = 0) {
    return {whole.file, selection, components, 0, whole.number};
  }
  static Operand constant(uint32_t buffer, uint32_t word) {
    return {File::Constants, Selection::One,    static_cast<uint8_t>(word % kComponents), 0,
            buffer,          word / kComponents};
  }

  Register whole() const { return {file, number}; }
  /// A bit for each component that it reads or writes.
  uint8_t mask() const;
  bool operator==(const Operand&) const = default;
};

struct Instruction {
  Opcode opcode;
  std::vector<Operand> operands = {};
  uint32_t controls = 0;

  bool operator==(const Instruction&) const = default;
};

/// The declarations, the main program, and then the subroutines.
using Program = std::vector<Instruction>;

class InvalidShader : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// How many numbers follow an operand of that file: the register's, and then an element's.
unsigned dimensionsOf(File file);
Needs needsOf(const Program& program);

/// A copy without subroutines. Wine's Direct3D has none, and Microsoft's compiler hardly exercises a
/// driver's.
Program inlineCalls(const Program& program);

/// In the syntax of Microsoft's assembly listings.
std::string listingOf(const Instruction& instruction);
std::string listingOf(const Program& program);

} // namespace reamp::image::dxbc
