#include "compiler/frontend/amp/saved_state.h"

#include "compiler/frontend/amp/name_clashes.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Serialization/ASTReader.h>

#include <sstream>

namespace reamp::compiler {

using namespace clang;

std::string saveAmpState(const Clauses& clauses, const PropertyNames& properties, const NameClashes& names) {
  std::ostringstream state;
  state << names.hasLibraryIndex << ' ' << names.hasShortVectors << ' ' << names.usesStd << '\n';
  auto write = [&](char kind, SourceLocation place, Restriction restriction) {
    state << kind << ' ' << place.getRawEncoding() << ' ' << restriction.cpu << ' ' << restriction.amp
          << '\n';
  };
  for (const auto& [place, clause] : clauses.byParameterList)
    write('F', place, clause.restriction);
  for (const auto& [place, restriction] : clauses.byLambda)
    write('L', place, restriction);
  for (StringRef name : properties.keys())
    state << "P " << name.str() << '\n';
  return state.str();
}

void restoreAmpState(CompilerInstance& compiler, StringRef state, Clauses& clauses, PropertyNames& properties,
                     NameClashes& names) {
  ASTReader& reader = *compiler.getASTReader();
  std::istringstream input(state.str());
  input >> names.hasLibraryIndex >> names.hasShortVectors >> names.usesStd;
  for (char kind = 0; input >> kind;) {
    if (std::string name; kind == 'P' && input >> name) {
      properties.insert(name);
      continue;
    }
    SourceLocation::UIntTy encoding = 0;
    Restriction restriction;
    input >> encoding >> restriction.cpu >> restriction.amp;
    SourceLocation place = reader.TranslateSourceLocation(reader.getModuleManager().getPrimaryModule(),
                                                          SourceLocation::getFromRawEncoding(encoding));
    if (kind == 'F')
      clauses.byParameterList[place] = {restriction, place};
    else
      clauses.byLambda[place] = restriction;
  }
}

} // namespace reamp::compiler
