#include "commands.h"
namespace reamp::tool { void printClangdSettings(Arguments) {} }
