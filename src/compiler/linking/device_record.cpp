#include "compiler/linking/device_record.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/MemoryBufferRef.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <stdexcept>

namespace reamp::compiler {
namespace {

// A record is the signature, and then its version, its size and its contents' hash in 64 bits each.
constexpr llvm::StringRef kRecordSignature = "REAMPDEV";
constexpr uint64_t kRecordVersion = 1;

/// The one list of the fields, in their stored order. `Archive` reads or writes each.
template <class Archive, class Record>
void transferRecord(Archive& archive, Record& record) {
  archive(record.options.hostTriple, record.options.fuseMultiplyAdd, record.options.keepsDebugInfo,
          record.bitcode);
  archive.list(record.options.targets, [&](auto& target) { archive(target); });
  archive.list(record.kernels, [&](auto& kernel) {
    archive(kernel.entry, kernel.symbol, kernel.name, kernel.position.file, kernel.position.line,
            kernel.position.column, kernel.rank, kernel.tile[0], kernel.tile[1], kernel.tile[2],
            kernel.closure.size, kernel.closure.alignment);
    archive.list(kernel.closure.captures, [&](auto& capture) {
      archive(capture.name, capture.kind, capture.offset, capture.rank, capture.elementSize, capture.isConst);
    });
  });
}

class RecordWriter {
public:
  void operator()(const auto&... fields) { (put(fields), ...); }
  void list(const auto& elements, auto transfer) {
    put(elements.size());
    std::ranges::for_each(elements, transfer);
  }

  std::string bytes;

private:
  void put(auto number) {
    llvm::raw_string_ostream stream(bytes);
    llvm::support::endian::write(stream, static_cast<uint64_t>(number), llvm::endianness::little);
  }
  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }
};

class RecordReader {
public:
  explicit RecordReader(llvm::StringRef bytes) : rest(bytes) {}

  void operator()(auto&... fields) { (get(fields), ...); }
  void list(auto& elements, auto transfer) {
    for (uint64_t left = number(); left > 0; --left)
      transfer(elements.emplace_back());
  }

  uint64_t number() { return llvm::support::endian::read64le(take(sizeof(uint64_t)).data()); }

  llvm::StringRef take(uint64_t size) {
    if (size > rest.size())
      throw std::runtime_error("its restrict(amp) code is cut short");
    return std::exchange(rest, rest.drop_front(size)).take_front(size);
  }

  llvm::StringRef rest;

private:
  template <class Number>
  void get(Number& field) {
    field = static_cast<Number>(number());
  }
  void get(std::string& text) { text = take(number()); }
};

std::string contentsOf(const DeviceRecord& record) {
  RecordWriter writer;
  transferRecord(writer, record);
  return std::move(writer.bytes);
}

} // namespace

std::string lateKernelSymbol(const DeviceRecord& record) {
  return "link_with_reamp++_since_a_kernel_calls_into_another_file_" +
         llvm::utohexstr(llvm::xxh3_64bits(contentsOf(record)));
}

void embedRecord(llvm::Module& host, const DeviceRecord& record) {
  std::string contents = contentsOf(record);
  RecordWriter header;
  header(kRecordVersion, contents.size(), llvm::xxh3_64bits(contents));
  std::string bytes = kRecordSignature.str() + header.bytes + contents;
  llvm::embedBufferInModule(host, llvm::MemoryBufferRef(bytes, ""), kDeviceSection);
}

std::vector<DeviceRecord> readRecords(llvm::StringRef section) {
  std::vector<DeviceRecord> records;
  for (RecordReader reader(section); !reader.rest.empty();) {
    bool isSigned = reader.take(kRecordSignature.size()) == kRecordSignature;
    if (uint64_t version = reader.number(); isSigned && version > kRecordVersion)
      throw std::runtime_error("its restrict(amp) code has format " + std::to_string(version) +
                               ", and this reamp++ reads up to " + std::to_string(kRecordVersion));
    uint64_t size = reader.number();
    uint64_t hash = reader.number();
    RecordReader contents(reader.take(size));
    if (!isSigned || llvm::xxh3_64bits(contents.rest) != hash)
      throw std::runtime_error("its restrict(amp) code is damaged");
    transferRecord(contents, records.emplace_back());
  }
  return records;
}

} // namespace reamp::compiler
