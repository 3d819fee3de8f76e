#include "core/debug/playback/player.h"
#include "core/local/local_source.h"
#include "editor/panels/viewport/document_render_scene.h"
#include "render/draw_moment.h"
#include "render/moment_render_scene.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

#include <random>

namespace fw::test {
namespace {

/// All that is drawn, without the indexes, which depend on the way there.
auto contentsOf(const gfx::RenderScene& renderScene) {
    std::map<ObjectId, std::tuple<ShownState, bool, std::uint32_t, Mat4, std::vector<gfx::Rgba>>> contents;
    renderScene.forEach([&](gfx::RenderableIndex /*index*/, const gfx::Renderable& renderable) {
        std::vector<gfx::Rgba> colors;
        for (const gfx::MeshAppearance& mesh : renderable.appearance->meshes) {
            colors.push_back(mesh.color);
        }
        contents[renderable.id] = {renderable.state, renderable.aboutToChange, renderable.order, renderable.world,
                                   colors};
    });
    return contents;
}

void editAtRandom(SceneDocument& document, std::mt19937& random) {
    const auto anyId = [&] { return std::to_string(random() % 16); };
    const ObjectId id = anyId();
    const ComponentData mesh{"Mesh", {}, {{"color", Color{static_cast<std::uint8_t>(random()), 0, 0}}}};
    SceneObject added;
    added.id = id;
    added.components = {mesh};
    const std::vector<std::function<Result<void>()>> edits{
        [&] { return document.insert({}, {added}); },
        [&] { return document.insert({}, {added}, {anyId()}); },
        [&] { return document.remove({}, {id}); },
        [&] { return document.move({}, {id}, {anyId()}); },
        [&] { return document.change({}, {id}, [&](SceneObject& it) { it.enabled = !it.enabled; }); },
        [&] { return document.change({}, {id}, [&](SceneObject& it) { it.transform.position.x += 1; }); },
        [&] { return document.change({}, {id}, [&](SceneObject& it) { it.components = {mesh}; }); },
        [&] { return document.undoStack().undo(), Result<void>(); }};
    static_cast<void>(edits[random() % edits.size()]()); // Many name an object that is not there.
}

TEST(FollowingRenderScenes, OfADocumentEqualsOneReadAfreshAfterAnyEdits) {
    const Registry registry = Registry::withBuiltIns();
    const auto shapes = std::make_shared<gfx::Shapes>(SceneFolder());
    SceneDocument document(registry);
    gfx::DocumentRenderScene followed(document, shapes);
    QObject::connect(&document, &SceneDocument::changed, [&](const DocumentChange& change) { followed.note(change); });
    std::mt19937 random(1);
    std::size_t largest = 0;
    for (int round = 0; round < 600; ++round) {
        for (auto edits = random() % 4; edits > 0; --edits) {
            editAtRandom(document, random);
        }
        gfx::DocumentRenderScene fresh(document, shapes);
        ASSERT_TRUE(contentsOf(followed.current()) == contentsOf(fresh.current())) << "round " << round;
        largest = std::max(largest, followed.current().size());
    }
    EXPECT_GT(largest, 8U);
}

TEST(FollowingRenderScenes, OfARunEqualsOneReadAfreshWhereverItSteps) {
    const Registry registry = Registry::withBuiltIns();
    auto loaded = loadScene(sourceFolder() / "resources/examples/turret.json", registry);
    ASSERT_TRUE(loaded);
    const auto started = Player::start(localSource({.scene = loaded->scene}, registry));
    ASSERT_TRUE(started);
    Player& player = **started;
    const auto shapes = gfx::shapesFor(player.setup());
    gfx::MomentRenderScene followed(player.history(), registry, shapes);
    std::mt19937 random(1);
    std::set<ShownState> seen;
    for (int round = 0; round < 200; ++round) {
        for (auto steps = random() % 3; steps > 0; --steps) {
            player.step(static_cast<Step>(random() % 3), random() % 5 < 2 ? Direction::Backward : Direction::Forward);
        }
        gfx::MomentRenderScene fresh(player.history(), registry, shapes);
        const gfx::RenderScene& renderScene = followed.follow(player.moment());
        ASSERT_TRUE(contentsOf(renderScene) == contentsOf(fresh.follow(player.moment()))) << "round " << round;
        renderScene.forEach(
            [&](gfx::RenderableIndex /*index*/, const gfx::Renderable& renderable) { seen.insert(renderable.state); });
    }
    EXPECT_THAT(seen, testing::IsSupersetOf({ShownState::PendingSpawn, ShownState::Disabled, ShownState::JustDeleted}));
}

} // namespace
} // namespace fw::test
