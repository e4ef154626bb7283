#include "options.h"
#include "project/writers/cmake_writer.h"
#include "project/writers/ninja_writer.h"

#include <spawn.h>
#include <sys/wait.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

namespace fs = std::filesystem;
using namespace reamp::project;

std::string contentsOf(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

/// An unchanged file keeps its time, so that nothing is built again for it.
void writeFile(const fs::path& file, const std::string& text) {
  if (isThere(file) && contentsOf(file) == text)
    return;
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
    throw ProjectError({file}, "cannot write it: " + (error ? error.message() : std::strerror(errno)) +
                                   "; --build-dir and -o choose other places");
}

void writeCmake(const Plan& plan, const BuildOptions& options) {
  fs::path file =
      options.output.empty() ? plan.file.parent_path() : fs::absolute(options.output).lexically_normal();
  if (fs::is_directory(file) || !file.has_filename())
    file /= "CMakeLists.txt";
  const std::string text = cmakeLists(plan, file.parent_path(), options.compilerOptions);
  if (isThere(file) && contentsOf(file) != text)
    throw ProjectError({file},
                       "it exists, and is not overwritten; move it away, or name another place with -o");
  writeFile(file, text);
  std::cout << "Wrote " << Place{file}.text() << " for " << plan.configuration << '\n';
}

void refuseToOverwrite(const fs::path& output) {
  std::string start(4, '\0');
  std::ifstream(output, std::ios::binary).read(start.data(), 4);
  if (isThere(output) && start != "\177ELF" && start != "!<ar" && !start.starts_with("MZ") &&
      !(fs::is_regular_file(output) && fs::is_empty(output)))
    throw ProjectError({output}, "it exists and is no program or library, so it is not overwritten");
}

/// -o names the one program, or else the one product. Failing that, it is a folder for all of them.
std::vector<fs::path> chooseOutputs(const Plan& plan, const std::string& given, const fs::path& buildFolder) {
  const auto programs = std::ranges::count(plan.products, ProductKind::Program, &Product::kind);
  fs::path output = given.empty() ? buildFolder : fs::absolute(given).lexically_normal();
  const bool isFolder = given.empty() || given.ends_with('/') || fs::is_directory(output) ||
                        (programs != 1 && plan.products.size() != 1);
  if (plan.isForWindows && !isFolder && programs == 1 && !output.has_extension())
    output += ".exe";
  std::vector<fs::path> outputs;
  for (const Product& product : plan.products) {
    const bool isNamed = !isFolder && (programs == 0 || product.kind == ProductKind::Program);
    const bool isDll = plan.isForWindows && product.kind == ProductKind::SharedLibrary;
    const fs::path folder = isFolder ? output : isDll ? output.parent_path() : buildFolder;
    outputs.push_back(isNamed ? output : folder / fileNameOf(product, plan.isForWindows));
    refuseToOverwrite(outputs.back());
  }
  return outputs;
}

bool runNinja(const fs::path& folder, const std::vector<std::string>& options) {
  // It goes on after an error, so that one broken project does not hold up the others.
  std::vector<std::string> words{"ninja", "-k0"};
  std::ranges::copy(options, std::back_inserter(words));
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words)
    arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const fs::path start = fs::current_path();
  fs::current_path(folder);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "ninja", nullptr, nullptr, arguments.data(), environ);
  fs::current_path(start);
  if (error != 0)
    throw std::runtime_error(std::string("cannot start ninja (Debian's ninja-build): ") +
                             std::strerror(error));
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

bool build(const Plan& plan, const BuildOptions& options) {
  std::string configuration = plan.configuration.substr(
      0, options.request.platform.empty() ? plan.configuration.find('|') : std::string::npos);
  std::ranges::replace_if(
      configuration, [](char each) { return each == '|' || each == '/' || each == '.'; }, '-');
  if (plan.isForWindows)
    configuration += "-Windows";
  NinjaSettings settings;
  settings.compiler =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path().parent_path() / "bin/reamp++";
  settings.folder = options.buildFolder.empty() ? plan.file.parent_path() / "reamp-build" / configuration
                                                : options.buildFolder;
  settings.options = options.compilerOptions;
  settings.outputs = chooseOutputs(plan, options.output, settings.folder);
  const auto files = ninjaFiles(plan, settings);
  if (const fs::path old = settings.folder / "build.ninja";
      isThere(old) && !contentsOf(old).starts_with("# Written by reamp build"))
    throw ProjectError({old}, "it belongs to another build, and is not overwritten");
  for (const auto& [file, text] : files)
    writeFile(settings.folder / file, text);

  std::cout << "Building " << plan.file.filename().string() << " in " << plan.configuration << '\n'
            << std::flush;
  if (!runNinja(settings.folder, options.ninjaOptions))
    return false;
  for (const fs::path& output : settings.outputs)
    std::cout << "Built " << Place{output}.text() << '\n';
  return true;
}

Plan planAndTell(const Request& request) {
  Notes notes;
  auto tell = [&] { std::cerr << joined(notes.lines(), "\n") << (notes.lines().empty() ? "" : "\n"); };
  try {
    Plan plan = makePlan(request, notes);
    tell();
    return plan;
  } catch (const ProjectError&) {
    tell();
    throw;
  }
}

} // namespace

int main(int argc, char** argv) {
  try {
    const BuildOptions options = parseBuildOptions({argv + 1, argv + argc});
    if (options.wantsHelp) {
      std::cout << kBuildHelp;
      return 0;
    }
    const Plan plan = planAndTell(options.request);
    if (options.writesCmake)
      writeCmake(plan, options);
    return options.writesCmake || build(plan, options) ? 0 : 1;
  } catch (const BuildUsageError& error) {
    std::cerr << "reamp build: " << error.what() << "\n\n" << kBuildHelp;
    return 2;
  } catch (const ProjectError& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "reamp build: error: " << error.what() << '\n';
  }
  return 1;
}
