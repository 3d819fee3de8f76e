#pragma once

#include "core/references/saved_references.h"
#include "serialization/scene/scene_writer.h"

namespace fw {

/// Finds the prefabs that a scene's objects nest, and that their rules, properties and scripts name. The scene must
/// outlive it, unchanged.
class PrefabUses {
public:
    explicit PrefabUses(const Scene& scene);

    [[nodiscard]] PrefabNames namedBy(const ObjectList& objects);

private:
    ReferenceIndex index_;
    ScriptIdResolver resolver_;
};

/// The same without the scripts, which spares reading them.
void addPrefabsNamedByValues(const ObjectList& objects, PrefabNames& names);

} // namespace fw
