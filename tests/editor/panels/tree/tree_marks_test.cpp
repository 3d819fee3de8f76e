#include "tests/editor/support/tree_test.h"

#include <QLineEdit>

namespace fw::test {
namespace {

class TreeMarks : public TreeTest {
protected:
    TreeMarks() {
        openScene(sceneJson(R"({"id": "Music", "persistent": true}, {"id": "Bat", "prefab": "Foe"},
                               {"id": "Ogre", "prefab": "Boss"}, {"id": "enemy sign", "tags": ["Prop"]})",
                            R"("prefabs": {"Foe": [{"id": "foe", "tags": ["enemy"]}],
                                           "Boss": [{"id": "boss", "prefab": "Foe"}]},)"));
    }
    [[nodiscard]] std::string found(const QString& words) {
        child<QLineEdit>("treeSearch").setText(words);
        return outline();
    }
};

TEST_F(TreeMarks, TheSearchKnowsTagsAndPersistenceAlsoInARun) {
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(found("tag:enemy"), "Bat Ogre");
        EXPECT_EQ(found("TAG:pr"), "enemy sign");
        EXPECT_EQ(found("is:persistent"), "Music");
        services().session.step(Step::Frame);
    }
}

TEST_F(TreeMarks, AnInstanceOfAVariantAndAVariantsRootNameTheBase) {
    EXPECT_EQ(lookOfRow("Bat").variantOf, "");
    EXPECT_EQ(lookOfRow("Ogre").variantOf, "Foe");
    document().setScope("Boss");
    EXPECT_EQ(tree().rows().lookAt(0).variantOf, "Foe");
}

} // namespace
} // namespace fw::test
