#pragma once

#include "core/assets/file_uses.h"
#include "core/run/run_setup.h"

namespace fw {

/// The scenes and modules that a run has read or can plainly come to: those that a rule, the recording, a script's
/// literal or a text property names, and so on from there.
struct ReachableFiles {
    std::map<std::string, UsableFile> scenes; ///< With the files of their prefabs. By path, as in `RunSetup::files`.
    FileUses uses;                            ///< The modules, and the files that the first scene and these name.
};

[[nodiscard]] ReachableFiles findReachableFiles(const RunSetup& setup, const Registry& registry,
                                                const FileReader& read);

} // namespace fw
