#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

#include <clocale>
#include <cstdlib>
#include <future>
#include <locale>

namespace fw::test {
namespace {

/// Sets the process's locale as an embedding program may. It is compiled first, since few machines have it installed.
class ProgramLocale {
public:
    ProgramLocale(const std::string& language, const std::string& charset) {
        const std::string folder = folder_.path().string();
        EXPECT_EQ(std::system(("localedef -i " + language + " -f " + charset + " '" + folder + "/test'").c_str()), 0);
        setenv("LOCPATH", folder.c_str(), 1);
        std::locale::global(std::locale("test"));
    }
    ProgramLocale(const ProgramLocale&) = delete;
    ProgramLocale& operator=(const ProgramLocale&) = delete;
    ~ProgramLocale() {
        std::locale::global(std::locale::classic());
        unsetenv("LOCPATH");
    }

private:
    TempFolder folder_;
};

Lines printedByLocaleSensitiveScript() {
    const Scene scene = sceneOf(R"("objects": [{"id": "a", "position": [1234.5, 0, 0], "components": [{"type": "Script",
        "source": "local top = 0.5 .. '' function init(self) print(top, self.object.position) end"},
        {"type": "Script", "source": "function update() print(1.5 .. ('i'):upper()) end"}]}])");
    Lines lines = ScriptRun(scene).through(1).logs;
    lines.push_back(evaluate(R"lua(
        print(("fire"):upper(), ("FIRE"):lower(), ("\xe9"):upper() == "\xe9", ("\xe9"):find("[%a%l%w%g]"))
        local words = {"b", "a", "B", "A"} table.sort(words) print(table.concat(words), "a" < "B")
        print(1.0, 2.5 .. "", ("%.1f %g %a %q"):format(0.5, 1e-3, 1.5, 1.5), table.concat{0.25})
        print(tonumber("0.5"), tonumber("0,5"), "1.5" + 1, tonumber("i", 36), math.tointeger("2,0")))lua"));
    return lines;
}

TEST(LuaLocale, ScriptsGiveTheSameInEveryLocaleAndOnEveryThread) {
    const Lines expected{"0.5\t(1234.5, 0, 0)", "1.5I",
                         "FIRE fire true nil\nABab false\n"
                         "1.0 2.5 0.5 0.001 0x1.8p+0 0x1.8p+0 0.25\n0.5 nil 2.5 18 nil"};
    for (const auto& [language, charset] :
         {std::pair{"tr_TR", "ISO-8859-9"}, {"de_DE", "ISO-8859-1"}, {"ru_RU", "CP1251"}}) {
        const ProgramLocale locale(language, charset);
        EXPECT_EQ(printedByLocaleSensitiveScript(), expected) << language;
        EXPECT_EQ(std::async(std::launch::async, &printedByLocaleSensitiveScript).get(), expected) << language;
        EXPECT_EQ(std::to_string(0.5), "0,500000") << "the program keeps its locale";
    }
}

} // namespace
} // namespace fw::test
