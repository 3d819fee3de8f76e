// A plugin as another release's headers would build it. If any of its code runs, the process ends.

#include <framewalk/plugin.h>

#include <cstdlib>

#undef FRAMEWALK_PLUGIN_VERSION
#define FRAMEWALK_PLUGIN_VERSION "0.0.9"

namespace {

const bool loaded = (std::abort(), true);

struct Relic {
    static fw::ComponentBuilder describe() { return fw::component(loaded ? "Relic" : ""); }
};

} // namespace

FRAMEWALK_PLUGIN(Relic)
