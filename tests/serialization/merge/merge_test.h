#pragma once

#include "serialization/merge/merge_files.h"
#include "tests/serialization/scene/scene_test.h"

#include <sstream>

namespace fw::test {

class MergeTest : public SceneFileTest {
protected:
    /// What is left if every conflict is settled for that side.
    static std::string settledFor(Version side, const std::string& text) {
        std::istringstream lines(text);
        std::string kept;
        Version in = Version::Base;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
                in = line[0] == '<' ? Version::Ours : line[0] == '=' ? Version::Theirs : Version::Base;
            } else if (in == Version::Base || in == side) {
                kept += line + '\n';
            }
        }
        return kept;
    }

    [[nodiscard]] MergedFile merge(const std::string& base, const std::string& ours, const std::string& theirs) const {
        return mergeFiles({base, ours, theirs}, registry);
    }

    /// Each is a list of objects, or the members of a scene if it starts with a quote.
    static std::string sceneOf(const std::string& text) {
        return text.starts_with('"') ? R"({"format": "framewalk-scene", "version": 1, )" + text + "}"
                                     : withObjects(text);
    }

    /// As typed and as saved, and with the sides swapped unless the order depends on which is ours.
    void expectMerged(const std::string& base, const std::string& ours, const std::string& theirs,
                      const std::string& expected, bool commutes = true) const {
        for (const bool isSaved : {false, true}) {
            const auto file = [&](const std::string& text) {
                return isSaved ? formatted(sceneOf(text)) : sceneOf(text);
            };
            for (const bool swapped : {false, commutes}) {
                const MergedFile merged =
                    merge(file(base), file(swapped ? theirs : ours), file(swapped ? ours : theirs));
                ASSERT_THAT(merged.conflicts, testing::IsEmpty()) << merged.bytes;
                EXPECT_EQ(merged.warning, "");
                EXPECT_EQ(isSaved ? merged.bytes : formatted(merged.bytes), formatted(sceneOf(expected)));
            }
        }
    }

    /// Settling it for either side must give a scene: that side's own, unless the other has further changes.
    void expectConflict(const std::string& base, const std::string& ours, const std::string& theirs,
                        const std::string& message) const {
        const MergedFile merged = merge(sceneOf(base), sceneOf(ours), sceneOf(theirs));
        EXPECT_THAT(merged.conflicts, testing::ElementsAre(testing::HasSubstr(message)));
        EXPECT_THAT(errorOf(merged.bytes), testing::HasSubstr("conflict"));
        EXPECT_EQ(formatted(settledFor(Version::Ours, merged.bytes)), formatted(sceneOf(ours)));
        EXPECT_EQ(formatted(settledFor(Version::Theirs, merged.bytes)), formatted(sceneOf(theirs)));
        EXPECT_EQ(merge(sceneOf(base), sceneOf(theirs), sceneOf(ours)).conflicts.size(), 1U);
    }
};

} // namespace fw::test
