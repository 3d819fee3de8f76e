#pragma once

#include "core/assets/model.h"
#include "serialization/import/draft.h"
#include "serialization/import/source_file.h"

namespace fw {

/// Asset, prefab and component ids need all 64 bits.
using Uuid = std::uint64_t;
[[nodiscard]] Uuid uuidIn(std::string_view text);

struct Pyrite64Model {
    std::filesystem::path file;
    double baseScale = 16;
    FilePath path{};                   ///< As the imported scene names it; empty until it is first asked for.
    std::optional<ModelFile> opened{}; ///< None if it cannot be read.
    std::map<std::pair<std::string, bool>, std::vector<int>> filtered{};
};

struct Pyrite64Prefab {
    std::string name;
    std::unique_ptr<SourceFile> source;
};

/// The assets and scripts around a scene file. The project file itself is not needed.
class Pyrite64Project {
public:
    explicit Pyrite64Project(Draft& draft);

    // Each gives null, after a warning, if the project has none with that id.
    [[nodiscard]] Pyrite64Model* model(Uuid uuid);
    [[nodiscard]] const Pyrite64Prefab* prefab(Uuid uuid);

    /// The parts that a mesh filter picks. A drawn model is matched as `node@material`, a collision mesh as `node`.
    [[nodiscard]] const std::vector<int>& partsOf(Pyrite64Model& model, const std::string& filter, bool drawn);
    /// None if the script's source is not there.
    [[nodiscard]] std::optional<CallbackSet> callbacksOfScript(Uuid uuid) const;

private:
    void readAsset(const std::filesystem::path& file);
    void readScript(const std::filesystem::path& file);

    std::string sceneName_;
    Draft& draft_;
    std::map<Uuid, Pyrite64Model> models_;
    std::map<Uuid, Pyrite64Prefab> prefabs_;
    std::map<Uuid, CallbackSet> scripts_;
};

} // namespace fw
