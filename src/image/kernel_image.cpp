#include "image/kernel_image.h"

#include "image/launch_abi.h"

#include <reamp/abi.h>

#include <algorithm>
#include <type_traits>

namespace reamp::image {
namespace {

static_assert(viewSize(1) == sizeof(reamp_view) + sizeof(int32_t));

constexpr std::string_view kMagic = "REAMPKRN";
constexpr uint32_t kMaxRank = 128;
constexpr uint32_t kLongestCell = 1024;
/// Far above the captures and views that the compiler allows.
constexpr uint32_t kLargestArguments = 1 << 20;

template <class T, class Plain>
concept MaybeConst = std::is_same_v<std::remove_const_t<T>, Plain>;

// These lists are the format: little-endian 32-bit numbers, and strings and lists after their length.
void transfer(auto& io, MaybeConst<uint32_t> auto& number) {
  io(number);
}

void transfer(auto& io, MaybeConst<std::string> auto& text) {
  io(text);
}

void transfer(auto& io, MaybeConst<Slot> auto& slot) {
  io(slot.name, slot.kind, slot.captureOffset, slot.viewOffset, slot.rank, slot.elementSize, slot.read,
     slot.written, slot.alignment, slot.finestStep, slot.isExclusive);
}

void transfer(auto& io, MaybeConst<Parameter> auto& parameter) {
  io(parameter.kind, parameter.name, parameter.registerName, parameter.offset, parameter.size,
     parameter.dimensions, parameter.plainChannels, parameter.channelUse, parameter.isOptional);
}

void transfer(auto& io, MaybeConst<Code> auto& code) {
  io(code.target, code.assumptions, code.refusal, code.cell[0], code.cell[1], code.cell[2], code.counterSlots,
     code.nativeIndex, code.scratchSize, code.entry, code.program, code.features, code.groupMemorySize,
     code.isFolded, code.inlineWords, code.blockPlace, code.tables, code.variables, code.sites,
     code.groupScratchSize, code.groupWidth, code.runsGrid, code.takesTileMemory);
}

void transfer(auto& io, MaybeConst<Variable> auto& variable) {
  io(variable.kind, variable.name, variable.size, variable.extent);
}

void transfer(auto& io, MaybeConst<Site> auto& site) {
  io(site.kind, site.file, site.line, site.detail);
}

void transfer(auto& io, MaybeConst<Step> auto& step) {
  io(step.kind, step.a, step.b, step.c);
}

void transfer(auto& io, MaybeConst<Term> auto& term) {
  io(term.variable, term.step, term.factor);
}

void transfer(auto& io, MaybeConst<Counter> auto& counter) {
  io(counter.rising, counter.limit, counter.runsAtLimit);
}

void transfer(auto& io, MaybeConst<Condition> auto& condition) {
  io(condition.sum, condition.least, condition.most, condition.relation, condition.bound,
     condition.isUnsigned);
}

void transfer(auto& io, MaybeConst<KernelImage> auto& image) {
  io(image.name, image.file, image.line, image.rank, image.tile[0], image.tile[1], image.tile[2],
     image.tileMemorySize, image.usesDouble, image.threadCost, image.argumentSize, image.domainOffset,
     image.closureOffset, image.closureSize, image.slots, image.codes, image.interior.steps,
     image.interior.counters, image.interior.conditions, image.texts);
  io(image.language, image.parameters, image.hasLaunchTile, image.mostThreads, image.usesAddresses);
  for (unsigned axis = 0; axis < 3; ++axis)
    io(image.requiredTile[axis], image.suggestedTile[axis]);
}

class Writer {
public:
  void operator()(const auto&... fields) { (write(fields), ...); }
  std::string take() { return std::move(bytes_); }

private:
  template <class T>
    requires std::is_scalar_v<T>
  void write(T value) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      bytes_ += static_cast<char>(static_cast<uint32_t>(value) >> shift);
  }

  void write(const std::string& text) {
    write(text.size());
    bytes_ += text;
  }

  template <class T>
  void write(const std::vector<T>& list) {
    write(list.size());
    for (const T& item : list)
      transfer(*this, item);
  }

  std::string bytes_{kMagic};
};

class Reader {
public:
  explicit Reader(std::span<const unsigned char> bytes) : rest_(bytes) {}
  void operator()(auto&... fields) { (read(fields), ...); }

  std::span<const unsigned char> take(size_t count) {
    if (count > rest_.size())
      throw InvalidImage("the kernel image is cut short");
    auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  uint32_t number() {
    auto bytes = take(4);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
  }

private:
  template <class T>
    requires std::is_scalar_v<T>
  void read(T& value) {
    value = static_cast<T>(number());
  }

  void read(std::string& text) {
    auto bytes = take(number());
    text.assign(bytes.begin(), bytes.end());
  }

  template <class T>
  void read(std::vector<T>& list) {
    for (uint32_t left = number(); left > 0; --left)
      transfer(*this, list.emplace_back());
  }

  std::span<const unsigned char> rest_;
};

void require(bool condition, const std::string& part) {
  if (!condition)
    throw InvalidImage("the kernel image is damaged: " + part + " is impossible");
}

bool fits(uint64_t offset, uint64_t size, uint64_t blockSize) {
  return offset + size <= blockSize;
}

void validate(const Slot& slot, const KernelImage& image) {
  require(slot.alignment == 1 || slot.alignment == 2 || slot.alignment == 4, "a slot's alignment");
  bool isLog = image.hasMessageLog() && &slot == &image.slots.back();
  require(isLog            ? slot.rank == 1 && slot.elementSize == sizeof(reamp_message)
          : image.isGrid() ? slot.kind == CaptureKind::Pointer
                           : slot.kind == CaptureKind::View || slot.kind == CaptureKind::ArrayReference,
          "a slot's kind");
  require(slot.rank >= 1 && slot.rank <= kMaxRank, "a slot's rank");
  require(slot.elementSize > 0, "a slot's element size");
  size_t capturedSize = slot.kind == CaptureKind::View ? viewSize(slot.rank) : sizeof(uint64_t);
  require(isLog || fits(slot.captureOffset, capturedSize, image.closureSize),
          "a slot's place in the kernel object");
  require(fits(slot.viewOffset,
               slot.kind == CaptureKind::Pointer ? sizeof(PointerBinding) : viewSize(slot.rank),
               image.argumentSize),
          "a slot's place in the arguments");
}

void validate(const Code& code, const KernelImage& image) {
  require(code.blockPlace <= BlockPlace::Storage, "the argument block's kind of buffer");
  require(code.groupWidth != 0, "a group's width");
  for (uint64_t word : code.inlineWords)
    require(word * sizeof(uint32_t) < image.argumentSize, "an inline word's place");
  for (uint32_t slot : code.counterSlots)
    require(slot < image.slots.size(), "a slot of counters");
  for (const Variable& variable : code.variables)
    require(variable.kind <= Variable::Kind::LaunchTile && std::ranges::count(variable.extent, 0U) == 0,
            "a variable");
  for (const Site& site : code.sites)
    require(code.sites.size() <= kMostSites && site.kind <= Site::Kind::Warp &&
                site.file < image.texts.size() && site.detail <= sizeof(uint64_t),
            "a site");
  for (unsigned axis = 0; axis < 3 && code.isFast(); ++axis)
    require(code.cell[axis] >= 1 && code.cell[axis] <= kLongestCell && image.rank <= 3 &&
                (isCpu(code.target) || image.tile[axis] % code.cell[axis] == 0),
            "a fast variant's cell");
}

void validate(const InteriorRules& rules, const KernelImage& image) {
  for (size_t number = 0; number < rules.steps.size(); ++number) {
    const Step& step = rules.steps[number];
    require(step.kind == Step::Kind::Argument
                ? fits(step.a, sizeof(uint32_t), image.argumentSize)
                : step.kind == Step::Kind::Literal ||
                      (step.kind <= Step::Kind::Select && std::max({step.a, step.b, step.c}) < number),
            "a step towards the interior");
  }
  uint32_t variables = kFirstCounterVariable;
  auto isKnown = [&](const LinearSum& sum) {
    return std::ranges::all_of(
        sum, [&](const Term& term) { return term.variable < variables && term.step < rules.steps.size(); });
  };
  for (const Counter& counter : rules.counters)
    require(++variables <= kMaxVariables && isKnown(counter.rising) && isKnown(counter.limit), "a counter");
  for (const Condition& condition : rules.conditions)
    require(isKnown(condition.sum) && condition.bound < rules.steps.size() &&
                condition.relation <= Condition::Relation::AtLeast,
            "a condition of the interior");
}

void validate(const KernelImage& image) {
  require(image.rank >= 1 && image.rank <= kMaxRank, "the rank");
  require(std::ranges::count(image.tile, 0U) == (image.isTiled() ? 0 : 3), "the tile's shape");
  require(std::ranges::max(image.tile) <= kMostTileThreads, "the tile's size");
  require(image.argumentSize <= kLargestArguments, "the size of the arguments");
  require(bindingOffset(image.slots.size()) <= image.argumentSize, "the number of slots");
  require(fits(image.domainOffset, image.rank * sizeof(int32_t), image.argumentSize), "the domain's place");
  require(fits(image.closureOffset, image.closureSize, image.argumentSize), "the kernel object's place");
  require(image.language <= Language::Hlsl && (!image.isGrid() || image.closureSize >= sizeof(GridHeader)),
          "the language");
  for (const Parameter& parameter : image.parameters)
    require(parameter.kind <= Parameter::Kind::Variable &&
                fits(parameter.offset, parameter.size, image.closureSize),
            "a parameter");
  for (const Slot& slot : image.slots)
    validate(slot, image);
  for (const Code& code : image.codes)
    validate(code, image);
  validate(image.interior, image);
}

} // namespace

std::string_view targetName(Target target) {
  constexpr std::string_view names[] = {"checked", "sse2",   "avx2",  "avx512", "neon",
                                        "ptx",     "opencl", "spirv", "dxbc"};
  auto number = static_cast<size_t>(target);
  return number < std::size(names) ? names[number] : "unknown";
}

std::string writeImage(const KernelImage& image) {
  Writer writer;
  writer(kFormatVersion);
  transfer(writer, image);
  return writer.take();
}

KernelImage readImage(std::span<const unsigned char> bytes) {
  Reader reader(bytes);
  if (!std::ranges::equal(reader.take(kMagic.size()), kMagic))
    throw InvalidImage("this is not a kernel image");
  if (uint32_t version = reader.number(); version == 0 || version > kFormatVersion)
    throw InvalidImage("the kernel image has format version " + std::to_string(version) +
                       ", but this runtime reads up to version " + std::to_string(kFormatVersion));
  KernelImage image;
  transfer(reader, image);
  validate(image);
  return image;
}

} // namespace reamp::image
