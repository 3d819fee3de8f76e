#pragma once

#include <framewalk/world.h>

// A plugin is a shared library that links Framewalk::core and, in one of its files, lists its components:
//
//     FRAMEWALK_PLUGIN(Orbit, Magnet)
//
// See docs/plugins.md.

/// The release that these headers belong to. A plugin loads only into the release that it was built for.
#define FRAMEWALK_PLUGIN_VERSION "0.2.0"

#ifdef _WIN32
#define FRAMEWALK_PLUGIN_EXPORT extern "C" __declspec(dllexport)
#else
#define FRAMEWALK_PLUGIN_EXPORT extern "C" __attribute__((visibility("default")))
#endif

// The loader finds the stamp in the file's bytes, so that no code of a plugin for another release ever runs.
#define FRAMEWALK_PLUGIN(...)                                                                                          \
    FRAMEWALK_PLUGIN_EXPORT const char framewalkPluginStamp[] = "Built for Framewalk " FRAMEWALK_PLUGIN_VERSION;       \
    FRAMEWALK_PLUGIN_EXPORT void framewalkPluginTypes(std::vector<::fw::ComponentType>& types) {                       \
        ::fw::detail::listTypes<__VA_ARGS__>(types);                                                                   \
    }

namespace fw::detail {

template <class... Components>
void listTypes(std::vector<ComponentType>& types) {
    ((types.emplace_back(Components::describe().type()).ops = opsOf<Components>()), ...);
}

} // namespace fw::detail
