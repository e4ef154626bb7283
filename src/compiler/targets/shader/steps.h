// The legaliser's steps, in their order.
#pragma once

#include "compiler/targets/shader/legalize.h"

namespace reamp::compiler::shader {

/// What the kernel does that no step can put into a shader, if anything.
std::string findInexpressible(const KernelForm& kernel);

/// Leaves only the atomic operations that the languages have: on one word, and on integers.
void expandAtomics(ShaderForm& shader);

/// Lets a barrier order buffers only where that can matter, since it costs a GPU time, and sets
/// ShaderForm::sharesBuffers.
void narrowBarriers(ShaderForm& shader);

/// Starts independent loads from buffers together, under one guard. Drivers move no load past a guard or a
/// store, so each would wait out its own latency.
void batchLoads(ShaderForm& shader);

/// Turns roots into arrays of words. Values of the argument block become ShaderOp::InlineWord with their
/// place in the block, until placeArguments.
void lowerMemory(ShaderForm& shader);

/// Lets a group of any size run a tile, without group memory: each real thread runs several of the tile's,
/// one stretch between barriers at a time. All that those threads own moves to the scratch buffer.
void foldTile(ShaderForm& shader, const Abilities& abilities);

/// Computes the kernel's thread indices from the group's, and ends the threads beyond the domain.
void lowerIndices(ShaderForm& shader);

/// Replaces the fma and sqrt that must round correctly, where the language does not promise it.
void makeMathExact(ShaderForm& shader, const Abilities& abilities);

/// Spells out the operations that some language lacks or leaves undefined.
void expandOperations(ShaderForm& shader);

/// Does arithmetic on integers of odd widths in 32 or 64 bits.
void widenIntegers(ShaderForm& shader);

/// Does arithmetic on 64-bit integers in pairs of words.
void splitLongIntegers(ShaderForm& shader);

/// Spells out what Abilities::hasRareOperations lists.
void expandRareOperations(ShaderForm& shader);

/// Removes the accesses whose constant index lies outside their array. They never happen, but GLSL refuses
/// them. Returns whether there were any.
bool dropImpossibleAccesses(ShaderForm& shader);

/// Gives the first words that the code reads the inline places, and fetches the others from the block.
void placeArguments(ShaderForm& shader, unsigned inlineWords);

} // namespace reamp::compiler::shader
