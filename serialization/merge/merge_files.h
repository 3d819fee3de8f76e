#pragma once

#include "serialization/merge/versions.h"

#include <framewalk/registry.h>

namespace fw {

struct MergedFile {
    /// With conflicts, it has git's markers round the lines that differ between settling all for ours and for theirs.
    std::string bytes;
    std::vector<std::string> conflicts{};
    std::string warning{}; ///< Why what looks like a scene could be merged only by lines.
};

/// A three-way merge of the bytes of a scene or a prefab file; any other file is merged by lines. An empty base stands
/// for a file that both sides added. It reads no other file, and leaves paths as they are.
[[nodiscard]] MergedFile mergeFiles(const TextVersions& bytes, const Registry& registry);

} // namespace fw
