#pragma once

#include "serialization/import/import.h"
#include "serialization/import/number_reader.h"

#include <framewalk/registry.h>

#include <map>
#include <set>

namespace fw {

/// A scene that an importer is putting together, with its report. Whatever it is given, the result can be saved
/// and loaded again.
class Draft {
public:
    Draft(std::filesystem::path source, const std::filesystem::path& destination);

    const std::filesystem::path sourcePath; ///< The file that is being imported.
    Scene scene;
    NumberReader numbers;

    /// Leaves out defaults, and brings values into their ranges.
    template <class Component>
    void add(SceneObject& object, const Component& component) {
        add(object, *registry_.find(typeid(Component)), &component);
    }
    /// Stands in for a model or a sprite that is missing.
    void addPlaceholder(SceneObject& object, Vec3 size);

    /// Drops the noise that the source's floats and our arithmetic leave in the last digits. `parentScale` is how much
    /// its parent magnifies a position.
    [[nodiscard]] SceneTransform rounded(SceneTransform transform, double parentScale = 1);
    /// Each part is sRGB already, and should be in 0..1.
    [[nodiscard]] Color colorOf(DVec3 parts);

    [[nodiscard]] FilePath pathTo(const std::filesystem::path& file) const;

    /// Counts towards the report's line for `what`, such as "Tile layers left out".
    void count(const std::string& what, std::size_t times = 1);
    void warn(const Diagnostic& warning); ///< Each text is kept once.
    /// While false, `count` does nothing: for things that are converted a second time.
    void setCounting(bool counting) { counting_ = counting; }

    /// `kind` is for example "GameMaker room", and `name` is that room's.
    [[nodiscard]] Result<ImportedScene> finish(const std::string& kind, std::string_view name);

private:
    void add(SceneObject& object, const ComponentType& type, const void* component);

    Registry registry_ = Registry::withBuiltIns();
    std::filesystem::path realFolder_;
    std::map<std::string, std::size_t> counts_;
    std::vector<Diagnostic> warnings_;
    std::set<std::string> warned_;
    bool counting_ = true;
};

/// Makes valid ids that differ from each other, as close to the given names as they can be.
class IdMaker {
public:
    [[nodiscard]] ObjectId from(std::string_view name);

private:
    std::map<ObjectId, int> uses_;
};

} // namespace fw
