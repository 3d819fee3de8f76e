#include "editor/model/edits/id_edits.h"
#include "tests/editor/support/play_test.h"

namespace fw::test {
namespace {

using testing::ElementsAre;

class IdFollowing : public PlayTest {
protected:
    /// Marks an object in all ways, and a line of the script of that name.
    void mark(const ObjectId& id, const std::string& script) {
        openScene(R"({"format": "framewalk-scene", "version": 1,
            "prefabs": {"Gate": [{"id": "frame"}, {"id": "hinge", "parent": "frame",
                "components": [{"type": "Script", "source": "x = 1"}]}]},
            "objects": [{"id": "gate", "prefab": "Gate"},
                {"id": "door", "components": [{"type": "Script", "source": "x = 1"}]}]})");
        stepTo(1);
        services().pins.setPinned({id, ValueAddress::Kind::Transform, 0, {"position"}}, true);
        session().stop();
        session().addBreakpoint({breakOn::Call{"destroy"}, Breakpoint::Scope::Object, id});
        session().addBreakpoint({breakOn::Line{script, 1}});
        services().folding.setFolded(id, true);
        services().visibility.set(document(), Visibility::Flag::Locked, {id}, true);
    }

    void expectMarksOn(const ObjectId& id, const std::string& script) {
        EXPECT_EQ(session().breakpoints().at(0).target, id);
        EXPECT_EQ(std::get<breakOn::Line>(session().breakpoints().at(1).on).file, script);
        EXPECT_EQ(services().pins.all().at(0).track.value().object, id);
        EXPECT_THAT(services().folding.folded(), ElementsAre(id));
        EXPECT_THAT(services().visibility.state(), ElementsAre(Visibility::Mark{Visibility::Flag::Locked, {}, id}));
    }
};

TEST_F(IdFollowing, MarksFollowAnEditItsUndoAndItsRedo) {
    mark("door", "door[0]");
    ASSERT_TRUE(changeId(document(), "door", "hatch"));
    expectMarksOn("hatch", "hatch[0]");
    document().setScope("Gate"); // Undo comes back from there.
    trigger("undo");
    expectMarksOn("door", "door[0]");
    trigger("redo");
    expectMarksOn("hatch", "hatch[0]");
}

TEST_F(IdFollowing, MarksOnAMemberFollowBothItsInstanceAndItsPrefab) {
    mark("gate/hinge", "Gate#/hinge[0]");
    ASSERT_TRUE(changeId(document(), "gate", "arch"));
    expectMarksOn("arch/hinge", "Gate#/hinge[0]");
    document().setScope("Gate");
    ASSERT_TRUE(changeId(document(), "hinge", "pivot"));
    expectMarksOn("arch/pivot", "Gate#/pivot[0]");
}

TEST_F(IdFollowing, ARunKeepsItsIdsUntilItIsOver) {
    mark("door", "door[0]");
    stepTo(1);
    ASSERT_TRUE(changeId(document(), "door", "hatch"));
    ASSERT_TRUE(changeId(document(), "hatch", "lid"));
    EXPECT_EQ(session().breakpoints().at(0).target, "door");
    session().stop();
    expectMarksOn("lid", "lid[0]");
}

} // namespace
} // namespace fw::test
