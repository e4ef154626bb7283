#include "runtime/devices/d3d11/launcher.h"

#include "image/dxbc/validator.h"
#include "runtime/device/dispatch_plan.h"
#include "runtime/support/inline_array.h"

namespace reamp::runtime::d3d11 {
namespace {

namespace dxbc = image::dxbc;

constexpr size_t kUsualSlots = 32;
// The watchdog times each submission.
constexpr uint64_t kThreadsWorthAFlush = uint64_t{1} << 24;

} // namespace

struct Launcher::Bindings {
  std::array<ID3D11ShaderResourceView*, dxbc::kResourceSlots> read{};
  std::array<ID3D11UnorderedAccessView*, dxbc::kUnorderedSlots> written{};
  uint32_t readCount = 0;
  uint32_t writtenCount = 0;
};

// Direct3D unbinds a buffer that is bound twice, unless both places only read it.
Launcher::Bindings Launcher::bindSlots(const Launch& launch, std::span<const RawBuffer* const> buffers,
                                       dxbc::Specialization& specialization) const {
  const image::Code& code = static_cast<const KernelProgram&>(launch.program).code;
  const std::vector<image::Slot>& slots = launch.image.slots;
  Bindings bindings;
  dxbc::SlotRegisters stored(code);
  dxbc::SlotRegisters actual(code);
  InlineArray<dxbc::Register, kUsualSlots> registers(slots.size());
  for (size_t i = 0; i < slots.size(); ++i) {
    if (!image::isUsed(slots[i]))
      continue;
    size_t first = i;
    bool isWritten = !buffers[i]->forReading();
    for (size_t other = 0; other < slots.size(); ++other) {
      if (image::isUsed(slots[other]) && buffers[other]->handle().get() == buffers[i]->handle().get()) {
        first = std::min(first, other);
        isWritten |= slots[other].written;
      }
    }
    if (isWritten && !buffers[i]->forWriting())
      fail(REAMP_UNSUPPORTED, describeKernel(launch.image), " writes '", slots[i].name,
           "', whose ID3D11Buffer lacks D3D11_BIND_UNORDERED_ACCESS");
    const dxbc::Register place = registers[i] = first == i ? actual.next(isWritten) : registers[first];
    if (const dxbc::Register compiled = stored.next(slots[i].written); compiled != place)
      specialization.slots[compiled] = place;
    if (isWritten && place.number < bindings.written.size())
      bindings.written[place.number] = buffers[first]->forWriting();
    else if (!isWritten && place.number < bindings.read.size())
      bindings.read[place.number] = buffers[first]->forReading();
  }

  auto checked = [&](uint32_t count, uint32_t most, const char* verb) {
    if (count > most)
      fail(REAMP_UNSUPPORTED, describeKernel(launch.image), verb, count, " buffers, but ", context_.path(),
           " allows ", most, most == dxbc::kUnorderedSlotsOf110 ? " at feature level 11_0" : "");
    return count;
  };
  bindings.readCount = checked(actual.resources(), dxbc::kResourceSlots, " reads ");
  bindings.writtenCount = checked(actual.unordered(), context_.writableSlots(), " writes ");
  return bindings;
}

void Launcher::launch(const Launch& launch, std::span<const RawBuffer* const> buffers) {
  const Description& description = context_.description();
  checkBufferRanges(context_.path(), description.limits, launch);
  const image::Code& code = static_cast<const KernelProgram&>(launch.program).code;
  const DispatchPlan plan(description.limits, launch, code);
  const uint32_t tileBytes =
      std::max<uint32_t>(image::launchTileBytes(launch.image, launch.arguments), sizeof(uint32_t));
  // Direct3D leaves open whether `mad` rounds once.
  dxbc::Specialization specialization{.group = plan.group(),
                                      .hasFusedFma = description.info.vendorId == kNvidia,
                                      .launchMemoryBytes = code.takesTileMemory ? tileBytes : 0};
  Bindings bindings = bindSlots(launch, buffers, specialization);
  ID3D11ComputeShader* shader = shaders_.find(launch.image, code, specialization);
  if (const RawBuffer* tables = shaders_.tablesOf(code))
    bindings.read[dxbc::kTables.number] = tables->forReading();

  std::lock_guard lock(context_);
  if (code.blockPlace != image::BlockPlace::None)
    bindings.read[dxbc::kBlock.number] = filledBlock(launch).forReading();
  if (code.isFolded)
    bindings.written[dxbc::kScratch.number] = grown(scratch_, plan.scratchSize()).forWriting();
  if (context_.isShared())
    unbindProgramsViews();
  if (bindings.writtenCount > dxbc::kUnorderedSlotsOf110)
    checkLastSlot(launch, bindings);
  plan.forEach([&](const Size3& groups, std::span<const uint32_t> words) {
    setConstants(groups, words);
    bind(shader, bindings);
    context_.commands().Dispatch(groups[0], groups[1], groups[2]);
    bind(nullptr, {.readCount = bindings.readCount, .writtenCount = bindings.writtenCount});
    if (volumeOf(groups) * volumeOf(plan.group()) >= kThreadsWorthAFlush)
      context_.commands().Flush();
  });
}

// One that is left there for writing would keep its buffer from being read.
void Launcher::unbindProgramsViews() {
  const std::array<ID3D11UnorderedAccessView*, dxbc::kUnorderedSlotsOf110> none{};
  for (uint32_t first = 0; first < context_.writableSlots(); first += none.size())
    context_.commands().CSSetUnorderedAccessViews(first, none.size(), none.data(), nullptr);
}

// Wine's own Direct3D claims level 11_1, and ignores a call that names more than eight.
void Launcher::checkLastSlot(const Launch& launch, const Bindings& bindings) {
  const uint32_t last = bindings.writtenCount - 1;
  Com<ID3D11UnorderedAccessView> bound;
  context_.commands().CSSetUnorderedAccessViews(last, 1, &bindings.written[last], nullptr);
  context_.commands().CSGetUnorderedAccessViews(last, 1, bound.put());
  if (!bound)
    fail(REAMP_UNSUPPORTED, describeKernel(launch.image), " writes ", bindings.writtenCount,
         " buffers, but the driver of ", context_.path(), " binds only ", dxbc::kUnorderedSlotsOf110);
}

const RawBuffer& Launcher::grown(std::optional<RawBuffer>& buffer, uint64_t size) const {
  if (!buffer || buffer->size() < size)
    buffer.emplace(context_, std::max<uint64_t>(size, image::kArgumentAlignment));
  return *buffer;
}

const RawBuffer& Launcher::filledBlock(const Launch& launch) {
  const std::string_view bytes(launch.arguments, paddedBlockSize(launch.image));
  const RawBuffer& block = grown(block_, bytes.size());
  if (bytes != blockContents_) {
    blockContents_.clear();
    const D3D11_BOX box = boxOf(0, bytes.size());
    context_.commands().UpdateSubresource(block.handle().get(), 0, &box, bytes.data(), 0, 0);
    blockContents_ = bytes;
  }
  return block;
}

void Launcher::setConstants(const Size3& groups, std::span<const uint32_t> words) {
  if (!constants_) {
    const D3D11_BUFFER_DESC request{.ByteWidth =
                                        (dxbc::kFirstInlineWord + dxbc::kMaxInlineWords) * sizeof(uint32_t),
                                    .Usage = D3D11_USAGE_DYNAMIC,
                                    .BindFlags = D3D11_BIND_CONSTANT_BUFFER,
                                    .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    context_.check(context_.device()->CreateBuffer(&request, nullptr, constants_.put()),
                   "allocate a constant buffer");
  }
  D3D11_MAPPED_SUBRESOURCE mapped{};
  context_.check(context_.commands().Map(constants_.get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped),
                 "fill a constant buffer");
  std::ranges::copy(groups, static_cast<uint32_t*>(mapped.pData));
  std::ranges::copy(words, static_cast<uint32_t*>(mapped.pData) + dxbc::kFirstInlineWord);
  context_.commands().Unmap(constants_.get(), 0);
}

void Launcher::bind(ID3D11ComputeShader* shader, const Bindings& bindings) {
  ID3D11DeviceContext& commands = context_.commands();
  ID3D11Buffer* constants = shader ? constants_.get() : nullptr;
  commands.CSSetShader(shader, nullptr, 0);
  commands.CSSetConstantBuffers(dxbc::kLaunchConstants, 1, &constants);
  commands.CSSetUnorderedAccessViews(0, bindings.writtenCount, bindings.written.data(), nullptr);
  commands.CSSetShaderResources(0, bindings.readCount, bindings.read.data());
}

} // namespace reamp::runtime::d3d11
