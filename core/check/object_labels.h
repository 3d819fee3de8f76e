#pragma once

#include <framewalk/scene.h>

#include <set>

namespace fw {

/// All the names and tags that the objects of some scenes can have in a run, those of their prefabs included.
struct ObjectLabels {
    std::set<std::string, std::less<>> names;
    std::set<std::string, std::less<>> tags;

    void add(const Scene& scene);
};

} // namespace fw
