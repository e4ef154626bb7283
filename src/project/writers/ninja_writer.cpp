#include "project/writers/ninja_writer.h"

#include "project/report.h"
#include "project/words.h"

#include <array>
#include <set>

namespace reamp::project {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kRules = R"(# Written by reamp build, which replaces it each time.
ninja_required_version = 1.10
bar = |

rule compile
  command = $words
  description = Compiling $shown
  depfile = $dependencies
  deps = gcc

rule link
  command = $words
  description = Linking $shown

)";

/// Ninja hands each command to the shell, and has no way to write a line break.
std::string ninjaText(std::string_view text) {
  std::string safe;
  for (char character : text) {
    if (character == '\n' || character == '\r')
      throw std::runtime_error("a name or a definition has a line break in it: " + std::string(text));
    safe += character == '|'                                           ? "${bar}"
            : character == '$' || character == ' ' || character == ':' ? std::string{'$', character}
                                                                       : std::string{character};
  }
  return safe;
}

std::string shellCommand(const Words& words) {
  Words quoted;
  for (const std::string& word : words) {
    auto isPlain = [](char each) {
      return std::isalnum(each & 0xff) != 0 ||
             std::string_view("_./+-=,").find(each) != std::string_view::npos;
    };
    if (!quoted.empty() && !word.empty() && std::ranges::all_of(word, isPlain)) {
      quoted.push_back(word);
      continue;
    }
    std::string& text = quoted.emplace_back("'");
    for (char character : word)
      text += character == '\'' ? "'\\''" : std::string{character};
    text += '\'';
  }
  return joined(quoted, " ");
}

std::string jsonText(std::string_view text) {
  std::string safe = "\"";
  for (char character : text) {
    std::array<char, 8> code{character};
    if (character == '"' || character == '\\' || (character & 0xff) < ' ')
      std::snprintf(code.data(), code.size(), (character & 0xff) < ' ' ? "\\u%04x" : "\\%c", character);
    safe += code.data();
  }
  return safe + "\"";
}

class NinjaWriter {
public:
  NinjaWriter(const Plan& plan, const NinjaSettings& settings) : plan_(plan), settings_(settings) {}

  std::map<std::filesystem::path, std::string> write() {
    for (size_t number = 0; number < plan_.products.size(); ++number)
      addProduct(plan_.products[number], settings_.outputs[number]);
    files_["build.ninja"] = std::string(kRules) + steps_;
    files_["compile_commands.json"] = "[\n" + joined(database_, ",\n") + "\n]\n";
    return std::move(files_);
  }

private:
  void addStep(std::string_view rule, const std::string& output, const Words& inputs,
               const std::string& command, const std::string& shown) {
    steps_ += "build " + ninjaText(output) + ": " + std::string(rule);
    for (const std::string& input : inputs)
      steps_ += " " + ninjaText(input);
    steps_ += " | " + ninjaText(settings_.compiler.string()) + "\n  words = " + ninjaText(command) +
              "\n  shown = " + ninjaText(shown) + "\n";
    if (rule == "compile")
      steps_ += "  dependencies = " + ninjaText(output) + ".d\n";
  }

  Words compilerWords(const CompileOptions& options, const Product& product,
                      const std::string& header) const {
    Words words{settings_.compiler, "--reamp-msvc"};
    if (product.kind != ProductKind::Program)
      words.emplace_back("-fPIC");
    for (const std::string& definition : options.definitions)
      words.push_back("-D" + definition);
    for (const std::filesystem::path& folder : options.includeFolders)
      words.push_back("-I" + folder.string());
    std::ranges::copy(options.flags, std::back_inserter(words));
    if (!header.empty())
      words.insert(words.end(), {"-include", header});
    for (const std::filesystem::path& forced : options.forcedIncludes)
      words.push_back("--include=" + forced.string());
    std::ranges::copy(settings_.options, std::back_inserter(words));
    return words;
  }

  void addCompilation(Words words, const std::string& language, const Words& inputs,
                      const std::string& output, const std::filesystem::path& shown) {
    if (isatty(STDOUT_FILENO) != 0)
      words.insert(words.begin() + 1, "-fdiagnostics-color");
    words.insert(words.end(),
                 {"-MD", "-MF", output + ".d", "-x", language, "-c", inputs.front(), "-o", output});
    addStep("compile", output, inputs, shellCommand(words), Place{shown}.text());
  }

  /// The header that includes the project's, and beside which its precompiled form lies. It pays from two
  /// files on.
  std::string sharedHeader(const Product& product, const CompileOptions& options, const std::string& folder) {
    if (options.precompiledHeader.empty() ||
        options.precompiledHeader.string().find('"') != std::string::npos ||
        !options.forcedIncludes.empty() || std::ranges::count(product.sources, options, &Source::options) < 2)
      return "";
    auto first = std::ranges::find(product.sources, options, &Source::options);
    const std::string header =
        folder + "precompiled" + std::to_string(first - product.sources.begin()) + ".h";
    if (files_.try_emplace(header, "#include \"" + options.precompiledHeader.string() + "\"\n").second)
      addCompilation(compilerWords(options, product, ""), "c++-header", {header}, header + ".gch",
                     options.precompiledHeader);
    return header;
  }

  std::string addSource(const Product& product, const Source& source, const std::string& folder) {
    std::string object = folder + source.file.filename().string() + ".o";
    while (!objects_.insert(object).second)
      object.insert(folder.size(), "_");
    const std::string language = source.options.isC ? "c" : "c++";
    const std::string header = sharedHeader(product, source.options, folder);
    Words plain = compilerWords(source.options, product, source.options.precompiledHeader);
    if (header.empty())
      addCompilation(plain, language, {source.file}, object, source.file);
    else
      addCompilation(compilerWords(source.options, product, header), language, {source.file, header + ".gch"},
                     object, source.file);

    plain.insert(plain.end(), {"-x", language, "-c", source.file, "-o", object});
    std::ranges::transform(plain, plain.begin(), jsonText);
    database_.push_back("  {\"directory\": " + jsonText(settings_.folder.string()) + ",\n   \"file\": " +
                        jsonText(source.file.string()) + ",\n   \"arguments\": [" + joined(plain) + "]}");
    return object;
  }

  void addProduct(const Product& product, const std::filesystem::path& output) {
    Words inputs;
    for (const Source& source : product.sources)
      inputs.push_back(addSource(product, source, product.name + ".objects/"));
    // A response file holds any number of objects.
    const std::string list = product.name + ".objects/list";
    for (const std::string& object : inputs) {
      for (char character : object)
        files_[list] +=
            std::isalnum(character & 0xff) != 0 ? std::string{character} : std::string{'\\', character};
      files_[list] += '\n';
    }
    inputs.push_back(list);
    if (product.kind == ProductKind::StaticLibrary)
      return addStep(
          "link", output, inputs,
          shellCommand({"rm", "-f", output}) + " && " +
              shellCommand({plan_.isForWindows ? kWindowsTarget + "-ar" : "ar", "qcs", output, "@" + list}),
          Place{output}.text());

    Words words{settings_.compiler, "--reamp-msvc", "@" + list, "-o", output};
    if (product.kind == ProductKind::SharedLibrary)
      words.emplace_back("-shared");
    if (plan_.isForWindows)
      addWindowsOptions(product, output, words, inputs);
    else if (product.kind == ProductKind::SharedLibrary)
      words.insert(words.end(), {"-Xlinker", "-soname=" + output.filename().string()});
    // Visual C++'s linker searches its libraries in any order.
    words.emplace_back("-Wl,--start-group");
    auto addLibrary = [&](const std::filesystem::path& file) {
      words.push_back(file);
      inputs.push_back(file);
      if (file.extension() == ".so")
        words.insert(words.end(),
                     {"-Wl,-rpath,$ORIGIN", "-Xlinker", "-rpath=" + file.parent_path().string()});
    };
    bool usesOpenMp = product.usesOpenMp;
    auto addNamedLibraries = [&](const Product& user) {
      std::ranges::for_each(user.prebuilt, addLibrary);
      for (const std::string& name : user.windowsLibraries)
        words.push_back("-l" + name);
    };
    addNamedLibraries(product);
    for (size_t library : product.libraries) {
      addLibrary(settings_.outputs[library]);
      addNamedLibraries(plan_.products[library]);
      usesOpenMp = usesOpenMp || plan_.products[library].usesOpenMp;
    }
    words.emplace_back("-Wl,--end-group");
    if (usesOpenMp)
      words.emplace_back(plan_.isForWindows ? "-l:libgomp.a" : "-fopenmp");
    std::ranges::copy(settings_.options, std::back_inserter(words));
    addStep("link", output, inputs, shellCommand(words), Place{output}.text());
  }

  /// A program and its DLLs must share one runtime, and Windows looks for it beside them.
  void addWindowsOptions(const Product& product, const std::filesystem::path& output, Words& words,
                         Words& inputs) {
    if (product.hasWindows)
      words.emplace_back("-mwindows");
    if (std::ranges::count(plan_.products, ProductKind::SharedLibrary, &Product::kind) == 0)
      return;
    words.emplace_back("-shared-libreamp");
    const std::string runtime =
        settings_.compiler.parent_path().parent_path() / "lib" / kWindowsTarget / "reamp.dll";
    const std::string copy = output.parent_path() / "reamp.dll";
    inputs.push_back(copy);
    if (objects_.insert(copy).second)
      addStep("link", copy, {runtime}, shellCommand({"cp", runtime, copy}), Place{copy}.text());
  }

  const Plan& plan_;
  const NinjaSettings& settings_;
  std::string steps_;
  Words database_;
  std::set<std::string> objects_;
  std::map<std::filesystem::path, std::string> files_;
};

} // namespace

std::string fileNameOf(const Product& product, bool isForWindows) {
  if (product.kind == ProductKind::Program)
    return product.name + (isForWindows ? ".exe" : "");
  if (product.kind == ProductKind::SharedLibrary && isForWindows)
    return product.name + ".dll";
  return "lib" + product.name + (product.kind == ProductKind::StaticLibrary ? ".a" : ".so");
}

std::map<std::filesystem::path, std::string> ninjaFiles(const Plan& plan, const NinjaSettings& settings) {
  return NinjaWriter(plan, settings).write();
}

} // namespace reamp::project
