#include "compiler/linking/linker_inputs.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FileSystem.h>

#include <set>
#include <stdexcept>

namespace reamp::compiler {
namespace {

using llvm::StringRef;

class InputScanner {
public:
  explicit InputScanner(std::span<const std::string> arguments) : arguments_(arguments) {
    for (size_t place = 0; place < arguments.size(); ++place)
      if (StringRef folder = valueOf(place, "-L", "--library-path="); !folder.empty())
        folders_.push_back(folder);
  }

  std::vector<LinkedRecord> scan() {
    bool isStatic = false;
    for (size_t place = 0; place < arguments_.size(); ++place) {
      StringRef argument = arguments_[place];
      argument_ = place;
      if (llvm::is_contained({"-static", "-Bstatic", "-Bdynamic"}, argument))
        isStatic = argument != "-Bdynamic";
      else if (argument == "-o")
        ++place;
      else if (StringRef library = valueOf(place, "-l", "--library="); !library.empty())
        scanFile(findLibrary(library, isStatic));
      else if (!argument.starts_with("-"))
        scanFile(argument.str());
    }
    return std::move(found_);
  }

private:
  StringRef valueOf(size_t& place, StringRef shortName, StringRef longName) const {
    StringRef argument = arguments_[place];
    if (argument == shortName && place + 1 < arguments_.size())
      return arguments_[++place];
    return argument.consume_front(longName) || argument.consume_front(shortName) ? argument : "";
  }

  std::string findLibrary(StringRef name, bool isStatic) const {
    for (StringRef folder : folders_) {
      std::string stem = (folder + (name.starts_with(":") ? "/" : "/lib") + name.ltrim(':')).str();
      if (!isStatic && !name.starts_with(":") && llvm::sys::fs::exists(stem + ".so"))
        break;
      if (std::string file = name.starts_with(":") ? stem : stem + ".a"; llvm::sys::fs::exists(file))
        return file;
    }
    return "";
  }

  void scanFile(const std::string& path) {
    llvm::sys::fs::file_status status;
    if (llvm::sys::fs::status(path, status) || !llvm::sys::fs::is_regular_file(status) ||
        !seen_.insert(status.getUniqueID()).second)
      return;
    auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file)
      return;
    if (llvm::identify_magic((*file)->getBuffer()) != llvm::file_magic::archive)
      return scanObject(**file, path, false);
    auto archive = llvm::expectedToOptional(llvm::object::Archive::create(**file));
    if (!archive)
      return;
    llvm::Error error = llvm::Error::success();
    for (const llvm::object::Archive::Child& member : (*archive)->children(error))
      if (auto bytes = llvm::expectedToOptional(member.getMemoryBufferRef()))
        scanObject(*bytes, path + "(" + bytes->getBufferIdentifier().str() + ")", true);
    llvm::consumeError(std::move(error));
  }

  void scanObject(llvm::MemoryBufferRef bytes, const std::string& name, bool isInArchive) {
    auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(bytes));
    if (!object || !(*object)->isRelocatableObject())
      return;
    for (const llvm::object::SectionRef& section : (*object)->sections()) {
      if (llvm::expectedToOptional(section.getName()) != kDeviceSection)
        continue;
      try {
        for (DeviceRecord& record :
             readRecords(llvm::expectedToOptional(section.getContents()).value_or("?")))
          found_.push_back({std::move(record), name, argument_, isInArchive});
      } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot link " + name + ": " + error.what());
      }
    }
  }

  std::span<const std::string> arguments_;
  std::vector<StringRef> folders_;
  size_t argument_ = 0;
  std::set<llvm::sys::fs::UniqueID> seen_;
  std::vector<LinkedRecord> found_;
};

} // namespace

std::vector<LinkedRecord> findRecords(std::span<const std::string> arguments) {
  return InputScanner(arguments).scan();
}

} // namespace reamp::compiler
