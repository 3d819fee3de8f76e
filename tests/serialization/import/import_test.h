#pragma once

#include "serialization/import/import.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>
#include <framewalk/world.h>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace fw::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MATCHER_P3(IsNear, x, y, z, "") { // NOLINT(bugprone-*,performance-*)
    return glm::distance(DVec3(arg), DVec3(x, y, z)) < 1e-4;
}

/// Works on a copy of tests/data/import.
class ImportTest : public testing::Test {
protected:
    ImportTest() {
        std::filesystem::copy(sourceFolder() / "tests/data/import", folder.path(),
                              std::filesystem::copy_options::recursive);
    }

    /// Replaces the first `from` in a file.
    void edit(const std::string& file, const std::string& from, const std::string& to) {
        std::string bytes = readBytes(folder.path() / file);
        folder.write(file, bytes.replace(bytes.find(from), from.size(), to));
    }

    /// Imports, saves and loads it, and makes a world of that.
    void open(const std::string& file) {
        auto result = importScene(folder.path() / file, folder.path());
        if (!result) {
            throw std::runtime_error(result.error().text());
        }
        imported = std::move(*result);
        const auto loaded = parseScene(sceneText(imported.scene, registry), registry, "saved", folder.path());
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        world = std::move(*World::create(loaded->scene, registry));
    }

    [[nodiscard]] std::string errorOf(const std::string& file) const {
        const auto result = importScene(folder.path() / file, folder.path());
        return result ? "no error" : result.error().text();
    }

    [[nodiscard]] const Object& object(std::string_view id) const {
        const Object* found = world->find(world->findById(id));
        return found != nullptr ? *found : throw std::runtime_error("no object " + std::string(id));
    }

    template <class Component>
    [[nodiscard]] const Component& get(std::string_view id) const {
        const auto* found = object(id).find<Component>();
        return found != nullptr ? *found : throw std::runtime_error("no such component on " + std::string(id));
    }

    [[nodiscard]] std::vector<ObjectId> ids() const {
        std::vector<ObjectId> all;
        for (const ObjectHandle handle : world->objects()) {
            all.push_back(world->idOf(handle));
        }
        return all;
    }

    [[nodiscard]] std::string warningText() const {
        std::string text;
        for (const Diagnostic& warning : imported.warnings) {
            text += warning.text() + "\n";
        }
        return text;
    }

    TempFolder folder;
    Registry registry = Registry::withBuiltIns();
    ImportedScene imported;
    std::unique_ptr<World> world;
};

} // namespace fw::test
