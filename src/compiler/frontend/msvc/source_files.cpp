#include "compiler/frontend/msvc/source_files.h"

#include "compiler/frontend/common/report.h"
#include "compiler/frontend/msvc/preprocessing.h"
#include "text/decoding.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Path.h>

#include <map>

namespace reamp::compiler {
namespace {

using namespace clang;
using llvm::vfs::Status;
using OpenedFile = llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>;

class AlteredFile : public llvm::vfs::File {
public:
  /// Without a `text`, it has the file's own.
  AlteredFile(std::unique_ptr<File> file, Status status, const std::string* text)
      : file_(std::move(file)), status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<Status> status() override { return status_; }
  llvm::ErrorOr<std::string> getName() override { return file_->getName(); }
  std::error_code close() override { return file_->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine& name, int64_t size,
                                                               bool isTerminated, bool isVolatile) override {
    if (text_ == nullptr)
      return file_->getBuffer(name, size, isTerminated, isVolatile);
    return llvm::MemoryBuffer::getMemBufferCopy(*text_, name);
  }

private:
  std::unique_ptr<File> file_;
  Status status_;
  const std::string* text_;
};

class CaseBlindFiles : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<Status> status(const Twine& path) override {
    llvm::ErrorOr<Status> found = ProxyFileSystem::status(path);
    if (found)
      return found;
    found = ProxyFileSystem::status(correct(path.str()));
    if (found)
      found->ExposesExternalVFSPath = true;
    return found;
  }

  OpenedFile openFileForRead(const Twine& path) override {
    if (OpenedFile file = ProxyFileSystem::openFileForRead(path))
      return file;
    OpenedFile file = ProxyFileSystem::openFileForRead(correct(path.str()));
    llvm::ErrorOr<Status> found = file ? (*file)->status() : file.getError();
    if (!found)
      return file;
    // Messages and dependency files then have the real name.
    found->ExposesExternalVFSPath = true;
    return std::make_unique<AlteredFile>(std::move(*file), *found, nullptr);
  }

  bool exists(const Twine& path) override { return static_cast<bool>(status(path)); }

private:
  std::string correct(StringRef path) {
    llvm::SmallString<256> corrected;
    for (StringRef part : llvm::make_range(llvm::sys::path::begin(path), llvm::sys::path::end(path))) {
      const std::vector<std::string>& names = namesIn(corrected.empty() ? "." : std::string(corrected));
      auto match = llvm::find(names, part);
      if (match == names.end())
        match = llvm::find_if(names, [&](StringRef name) { return name.equals_insensitive(part); });
      llvm::sys::path::append(corrected, match != names.end() ? StringRef(*match) : part);
    }
    return std::string(corrected);
  }

  const std::vector<std::string>& namesIn(const std::string& folder) {
    auto [known, isNew] = folders_.try_emplace(folder);
    if (!isNew)
      return known->second;
    std::error_code error;
    for (auto entry = dir_begin(folder, error); !error && entry != llvm::vfs::directory_iterator();
         entry.increment(error))
      known->second.emplace_back(llvm::sys::path::filename(entry->path()));
    llvm::sort(known->second);
    return known->second;
  }

  std::map<std::string, std::vector<std::string>> folders_;
};

class DecodingFiles : public llvm::vfs::ProxyFileSystem {
public:
  DecodingFiles(compiler::FileSystem files, std::string codePage)
      : ProxyFileSystem(std::move(files)), codePage_(std::move(codePage)) {}

  llvm::ErrorOr<Status> status(const Twine& path) override {
    llvm::ErrorOr<Status> found = ProxyFileSystem::status(path);
    const text::Decoded* decoded = found ? decode(path, *found) : nullptr;
    return decoded ? resized(*found, *decoded) : found;
  }

  OpenedFile openFileForRead(const Twine& path) override {
    OpenedFile file = ProxyFileSystem::openFileForRead(path);
    llvm::ErrorOr<Status> found = file ? (*file)->status() : file.getError();
    if (const text::Decoded* decoded = found ? decode(path, *found) : nullptr)
      return std::make_unique<AlteredFile>(std::move(*file), resized(*found, *decoded), &decoded->text);
    return file;
  }

  OpenedFile openFileForReadBinary(const Twine& path) override {
    return ProxyFileSystem::openFileForRead(path);
  }

  const text::Decoded* find(llvm::sys::fs::UniqueID file) const {
    auto found = files_.find(file);
    return found != files_.end() ? found->second.get() : nullptr;
  }

private:
  static Status resized(const Status& status, const text::Decoded& decoded) {
    Status copy = Status::copyWithNewSize(status, decoded.text.size());
    copy.ExposesExternalVFSPath = status.ExposesExternalVFSPath;
    return copy;
  }

  const text::Decoded* decode(const Twine& path, const Status& status) {
    auto [known, isNew] = files_.try_emplace(status.getUniqueID());
    if (!isNew || !status.isRegularFile())
      return known->second.get();
    auto bytes = getUnderlyingFS().getBufferForFile(path, -1, /*RequiresNullTerminator=*/false);
    if (bytes && !(*bytes)->getBuffer().starts_with("CPCH"))
      if (std::optional<text::Decoded> decoded = text::decode((*bytes)->getBuffer(), codePage_))
        known->second = std::make_unique<text::Decoded>(std::move(*decoded));
    return known->second.get();
  }

  std::string codePage_;
  std::map<llvm::sys::fs::UniqueID, std::unique_ptr<text::Decoded>> files_;
};

class EncodingReporter : public PPCallbacks {
public:
  EncodingReporter(Preprocessor& preprocessor, const DecodingFiles& files)
      : preprocessor_(preprocessor), files_(files) {}

  void LexedFileChanged(FileID file, LexedFileChangeReason reason, SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    const SourceManager& sources = preprocessor_.getSourceManager();
    OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
    const text::Decoded* decoded = entry ? files_.find(entry->getUniqueID()) : nullptr;
    if (decoded == nullptr || reason != LexedFileChangeReason::EnterFile)
      return;
    if (decoded->isBroken)
      report(preprocessor_.getDiagnostics(), sources.getLocForEndOfFile(file), Message::BrokenEncoding,
             {decoded->encoding});
    else if (SourceLocation place = decoded->isGuessed ? firstForeignLiteral(file) : SourceLocation();
             place.isValid())
      report(preprocessor_.getDiagnostics(), place, Message::GuessedEncoding, {decoded->encoding});
  }

private:
  /// In a comment, a wrong guess does no harm.
  SourceLocation firstForeignLiteral(FileID file) const {
    const SourceManager& sources = preprocessor_.getSourceManager();
    Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor_.getLangOpts());
    Token token;
    do {
      lexer.LexFromRawLexer(token);
      if (token.isLiteral() && !llvm::isASCII(StringRef(token.getLiteralData(), token.getLength())))
        return token.getLocation();
    } while (token.isNot(tok::eof));
    return {};
  }

  Preprocessor& preprocessor_;
  const DecodingFiles& files_;
};

} // namespace

FileSystem ignoringCase(FileSystem files) {
  return llvm::makeIntrusiveRefCnt<CaseBlindFiles>(std::move(files));
}

FileSystem decoding(FileSystem files, const std::string& codePage, CompilerInstance& compiler) {
  auto decoded = llvm::makeIntrusiveRefCnt<DecodingFiles>(std::move(files), codePage);
  watchPreprocessor(compiler, [decoded](Preprocessor& preprocessor) {
    return std::make_unique<EncodingReporter>(preprocessor, *decoded);
  });
  return decoded;
}

} // namespace reamp::compiler
