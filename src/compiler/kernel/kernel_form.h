// The one form in the middle: every source language is lowered to it, and every target starts from it.
// verifier.h lists its properties.
#pragma once

#include "compiler/kernel/kernel_source.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <functional>

namespace reamp::compiler {

/// In CUDA, root 0 is Flat: its offsets are addresses.
enum class RootKind { Null, Arguments, Slot, Constant, Tile, Private, Flat };

/// An access to the flat root counts from this address, below which nothing lies.
constexpr uint64_t kFirstFlatAddress = 4096;
constexpr unsigned kTileAddressSpace = 3;
/// The globals that stand for the argument block and the launch's tile memory, until pointers are resolved.
constexpr llvm::StringLiteral kArgumentsName = "reamp.arguments";
constexpr llvm::StringLiteral kLaunchTileName = "launch_tile_memory";

/// A piece of memory that accesses name by its number. No access leaves its root.
struct Root {
  RootKind kind = RootKind::Null;
  std::string name;
  unsigned size = 0;            ///< In bytes. A slot's is known only at launch.
  std::string contents;         ///< Of a constant table.
  bool isCounters = false;      ///< As image::Code::counterSlots.
  bool isSizedByLaunch = false; ///< Of tile memory. `size` is then the most.
};

/// How the fast variant goes through the domain on a CPU.
struct Walk {
  unsigned laneAxis = 0;
  unsigned innerAxis = 0; ///< Of the innermost loop.
  unsigned tileWidth = 0; ///< Before the tile shrank. If set, the next tile's data is fetched early.
};

struct KernelForm {
  /// The entry, a `void ()` that is one thread, and the large pure functions that it calls.
  std::unique_ptr<llvm::Module> module;
  llvm::Function* entry = nullptr;
  /// In the order of image/launch_abi.h: null, the arguments, the slots, and then the rest.
  std::vector<Root> roots;
  /// All of the kernel's image but its code.
  image::KernelImage image;
  /// Whether a failing thread may end while the rest of its tile goes on to a barrier.
  bool mayEndThreads = false;
  /// As image::Code::cell.
  std::array<uint32_t, 3> cell{};
  Walk walk{};

  bool isFast() const { return cell[0] != 0; }

  /// A copy that a target may change.
  KernelForm clone() const;

  /// Makes two accesses of 32 bits out of each of 64 in such roots. Returns whether there were any.
  bool splitWideAccesses(RootKind kind);

  std::vector<llvm::Function*> functions() const;
  /// With a tile that the launch chooses, the most.
  unsigned tileThreads() const {
    return std::min(image.tile[0] * image.tile[1] * image.tile[2], image::kMostTileThreads);
  }
  /// Whether the launch chooses the tile or some of its memory.
  bool dependsOnLaunchTile() const;
  bool accesses(RootKind kind) const;
};

/// The word at that place in a grid kernel's image::GridHeader.
llvm::CallInst* emitGridWord(llvm::IRBuilderBase& builder, const image::KernelImage& image, size_t offset);
llvm::Value* emitTileSize(llvm::IRBuilderBase& builder, const image::KernelImage& image, unsigned axis);

/// Hears of each finished step of a kernel's compilation, to check or dump its result.
using StageObserver = std::function<void(std::string_view stage, const llvm::Module&)>;

/// Whether a global of CUDA's device code is one that the host or a kernel may change.
bool isCudaVariable(const llvm::GlobalVariable& global);
/// Nothing if its initial value holds an address.
std::optional<std::string> initialBytes(const llvm::GlobalVariable& global);

bool isLibraryFile(llvm::StringRef path);

/// The user's line nearest to an instruction, or the kernel's own if that is null or has none.
SourcePosition usersPosition(const llvm::Instruction* instruction, const KernelSource& source);

/// Adds the text to KernelImage::texts if it is new.
uint32_t textNumber(image::KernelImage& image, llvm::StringRef text);

/// An identifier by which profilers and drivers show a kernel.
std::string symbolStem(const image::KernelImage& image);

/// The functions of a module that have a body.
std::vector<llvm::Function*> definedFunctions(llvm::Module& module);

} // namespace reamp::compiler
