#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;

class CommandOutputs : public testing::Test {
protected:
    using Words = std::vector<std::string>;

    CommandOutputs() {
        std::filesystem::copy(sourceFolder() / "tests/data/import/gltf", folder.path());
        folder.write("its.lua", "function init(self) self.object:component('Mesh').texture = 'late.png' end");
        std::filesystem::copy_file(folder.path() / "stone.png", folder.path() / "late.png");
        folder.write("part.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "p"}]})");
        folder.write("a.json", R"({"format": "framewalk-scene", "version": 1, "prefabs": {"Part": "part.json"},
            "objects": [{"id": "a", "components": [{"type": "Mesh", "file": "yard.gltf"}]},
                        {"id": "b", "components": [{"type": "Mesh"}, {"type": "Script", "file": "its.lua"}]}]})");
        folder.write("other.json", R"({"objects": [{"id": "mine"}], "version": 1, "format": "framewalk-scene"})");
        folder.write("package.json", R"({"name": "game", "version": "1.0.0"})");
        folder.write("played.jsonl", "{\"frame\": 1, \"key\": \"A\", \"down\": true}\n");
        folder.write("notes.txt", "frames to look at\n");
    }

    [[nodiscard]] Outcome run(Words words, const std::string& last) const {
        words.push_back(last);
        return runProgram(words, folder.path());
    }

    void expectKept(const Words& words, const std::string& file, const char* cause) const {
        const std::string before = readBytes(folder.path() / file);
        const Outcome outcome = run(words, file);
        EXPECT_THAT(outcome.status, testing::AnyOf(1, 2)) << words.front() << ' ' << file;
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(file), HasSubstr(cause))) << words.front();
        EXPECT_EQ(readBytes(folder.path() / file), before) << words.front() << ' ' << file;
    }

    const Words render{"render", "a.json", "--frame", "1", "--size", "8x8", "-o"};
    const Words format{"fmt", "a.json", "-o"};
    const Words trace{"run", "a.json", "--frames", "1", "--trace"};
    const Words state{"run", "a.json", "--frames", "1", "--state"};
    const Words import{"import", "yard.glb", "-o"};
    const std::vector<Words> all{render,
                                 format,
                                 trace,
                                 {"run", "a.json", "--frames", "1", "--trace-format", "text", "--trace"},
                                 {"run", "a.json", "--frames", "1", "--trace-format", "perfetto", "--trace"},
                                 state,
                                 import,
                                 {"schema", "-o"},
                                 {"schema", "--format", "markdown", "-o"},
                                 {"help", "-o"},
                                 {"help", "--format", "man", "-o"},
                                 {"help", "--format", "bash", "-o"},
                                 {"help", "--format", "zsh", "-o"}};
    TempFolder folder;
};

TEST_F(CommandOutputs, NoCommandReplacesAFileOfAnotherKind) {
    for (const Words& command : all) {
        for (const char* file : {"package.json", "played.jsonl", "notes.txt"}) {
            expectKept(command, file, "is not overwritten");
        }
    }
    for (const Words& command : {render, trace, state}) {
        expectKept(command, "other.json", "is not overwritten");
    }
    expectKept({"import", "yard.glb", "--force", "-o"}, "package.json", "is not a Framewalk scene");
    expectKept(import, "part.json", "is not a Framewalk scene");
}

TEST_F(CommandOutputs, NoCommandReplacesAnInput) {
    std::filesystem::create_symlink("a.json", folder.path() / "link.png");
    expectKept(render, "a.json", "the input");
    expectKept(render, "link.png", "the input");
    expectKept(render, "stone.png", "the input"); // The model names it.
    expectKept(render, "late.png", "the input");  // The script does.
    expectKept(format, "its.lua", "the input");
    expectKept(format, "part.json", "the input");
    EXPECT_EQ(run({"run", "a.json", "--frames", "1", "--trace", "new", "--state"}, "./new").status, 2);
}

TEST_F(CommandOutputs, EachCommandReplacesItsOwnOutputAndAnEmptyFile) {
    for (const Words& command : all) {
        const auto file = folder.write("out", "");
        ASSERT_EQ(run(command, "out").status, 0) << command.front();
        EXPECT_NE(readBytes(file), "");
        const Outcome again = run(command, "out");
        EXPECT_EQ(again.status, 0) << again.err;
    }
    EXPECT_EQ(run(format, "a.json").status, 0);
}

TEST_F(CommandOutputs, ImportReplacesAnEditedSceneOnlyWithForce) {
    expectKept(import, "other.json", "--force");
    ASSERT_EQ(run({"import", "yard.glb", "--force", "-o"}, "other.json").status, 0);
    const std::string imported = readBytes(folder.path() / "other.json");
    EXPECT_THAT(imported, HasSubstr("yard.glb"));

    folder.write("other.json", "\xEF\xBB\xBF" + imported + "\r\n");
    EXPECT_EQ(run(import, "other.json").status, 0);
    folder.write("other.json", "// mine\n" + imported);
    expectKept(import, "other.json", "--force");
}

} // namespace
} // namespace fw::test
