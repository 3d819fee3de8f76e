#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;

class GitMerge : public testing::Test {
protected:
    static std::string levelWith(const std::string& objects) {
        return "{\"format\": \"framewalk-scene\", \"version\": 1,\n\"prefabs\": {\"Coin\": "
               "\"../coin.json\"},\n\"objects\": [\n" +
               objects + "\n]}\n";
    }

    Outcome git(std::vector<std::string> words) {
        words.insert(words.begin(), {"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "git", "-c",
                                     "user.name=Ada", "-c", "user.email=ada@example.com"});
        return runProcess("/usr/bin/env", words, folder.path());
    }

    void commit(const std::string& file, const std::string& text) {
        folder.write(file, text);
        git({"add", "-A"});
        ASSERT_EQ(git({"commit", "-m", "Edit"}).status, 0);
    }

    Outcome mergeBranches(const std::string& file, const std::string& ours, const std::string& theirs) {
        git({"checkout", "-b", "other"});
        commit(file, theirs);
        git({"checkout", "main"});
        commit(file, ours);
        return git({"merge", "--no-edit", "other"});
    }

    void SetUp() override {
        git({"init", "-b", "main"});
        git({"config", "merge.framewalk.driver", "'" + programPath().string() + "' merge %O %A %B -o %A"});
        folder.write(".gitattributes", "*.json merge=framewalk\n");
        folder.write("coin.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "c"}]})");
        commit(level, levelWith(R"({"id": "a"})"));
    }

    const std::string level = "my scenes/höhle.json";
    TempFolder folder;
};

TEST_F(GitMerge, TwoBranchesThatEachAddAnObjectMerge) {
    const Outcome merged = mergeBranches(level, levelWith("{\"id\": \"a\"},\n{\"id\": \"b\", \"prefab\": \"Coin\"}"),
                                         levelWith("{\"id\": \"a\"},\n{\"id\": \"c\"} // Theirs."));

    EXPECT_EQ(merged.status, 0) << merged.out << merged.err;
    EXPECT_EQ(readBytes(folder.path() / level),
              levelWith("{\"id\": \"a\"},\n{\"id\": \"b\", \"prefab\": \"Coin\"},\n{\"id\": \"c\"} // Theirs."));
    EXPECT_EQ(git({"status", "--porcelain"}).out, "");
}

TEST_F(GitMerge, AConflictStopsTheMergeAndKeepsTheSceneFromLoading) {
    const Outcome merged =
        mergeBranches(level, levelWith(R"({"id": "a", "name": "Left"})"), levelWith(R"({"id": "a", "name": "Right"})"));

    EXPECT_EQ(merged.status, 1);
    EXPECT_THAT(merged.err, HasSubstr(R"("name" is "Left" in ours and "Right" in theirs)"));
    EXPECT_THAT(git({"status", "--porcelain"}).out, testing::StartsWith("UU "));
    EXPECT_THAT(runProgram({"check", level}, folder.path()).out, HasSubstr("conflict"));
}

TEST_F(GitMerge, AFileThatBothBranchesAddMerges) {
    EXPECT_EQ(mergeBranches("new/b.json", levelWith(R"({"id": "x"})"), levelWith(R"({"id": "y"})")).status, 0);
    EXPECT_EQ(readBytes(folder.path() / "new/b.json"), levelWith("{\"id\": \"x\"},\n{\"id\": \"y\"}"));
}

TEST_F(GitMerge, OtherJsonKeepsBothSides) {
    commit("data.json", "{\n\"a\": 1\n}\n");

    EXPECT_EQ(mergeBranches("data.json", "{\n\"a\": 2\n}\n", "{\n\"a\": 3\n}\n").status, 1);
    EXPECT_EQ(readBytes(folder.path() / "data.json"),
              "{\n<<<<<<< ours\n\"a\": 2\n=======\n\"a\": 3\n>>>>>>> theirs\n}\n");
}

TEST_F(GitMerge, TheCommandGivesStatus3AndReplacesNoFileOfAnotherKind) {
    folder.write("o", levelWith(R"({"id": "a", "name": "Left"})"));
    folder.write("t", levelWith(R"({"id": "a", "name": "Right"})"));

    EXPECT_EQ(runProgram({"merge", level, "o", "t", "-o", "out.json"}, folder.path()).status, 3);
    EXPECT_EQ(runProgram({"merge", level, "o", "o", "-o", "out.json"}, folder.path()).status, 0);
    EXPECT_EQ(runProgram({"merge", level, "o", "t", "-o", ".gitattributes"}, folder.path()).status, 1);
    EXPECT_EQ(runProgram({"merge", level, "o", "gone", "-o", "o"}, folder.path()).status, 1);
    EXPECT_EQ(readBytes(folder.path() / "out.json"), readBytes(folder.path() / "o"));
}

} // namespace
} // namespace fw::test
