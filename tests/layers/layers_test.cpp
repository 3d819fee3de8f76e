// The layers of docs/architecture.md, checked against every #include of the source.

#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <map>
#include <regex>
#include <set>

namespace fw::test {
namespace {

using Paths = std::vector<std::string>;
using Sources = std::map<std::string, std::string>; ///< Each file's text, by its path in the checkout.

/// A part may include itself and the parts on earlier lines. A part is a folder; with `/*`, each folder below it
/// is a part of its own.
const std::vector<Paths> layers{
    {"include/framewalk"},
    {"core/base"},
    {"core/reflect", "core/scene"},
    {"core/assets", "core/run"},
    {"core/debug/history"},
    {"core/debug/breakpoints", "core/debug/why"},
    {"core/debug/playback"},
    {"core/debug/watch"},
    {"core/debug/findings"},
    {"core/debug/analysis"},
    {"core/world"},
    {"core/components", "core/script"},
    {"core/physics", "core/references", "core/local"},
    {"core/check", "core/plugin", "core/worker"},
    {"core/analyze"},
    {"serialization/json"},
    {"serialization/import", "serialization/recording", "serialization/scene", "serialization/schema",
     "serialization/trace"},
    {"serialization/merge", "serialization/project"},
    {"serialization/run"},
    {"serialization/output"},
    {"render"},
    {"editor/model/base"},
    {"editor/model/document", "editor/model/games"},
    {"editor/model/edits", "editor/model/session"},
    {"editor/model/project"},
    {"editor/model/files"},
    {"editor/model/scripts"},
    {"editor/model/navigation", "editor/model/tuning"},
    {"editor/widgets"},
    {"editor/shell"},
    {"editor/panels/*"},
    {"editor/window"},
    {"app"},
};

/// What some folders must not include although the order would allow it, not even through another header.
struct Ban {
    Paths folders;
    std::regex includes;
    std::string reason;
};

const std::vector<Ban> bans{
    {{"core/run/", "core/debug/"},
     std::regex("include/framewalk/(world|object|component|registry)\\.h"),
     "the debugger knows no engine"},
    {{"core/world/", "core/components/", "core/physics/", "core/script/", "core/local/"},
     std::regex("core/debug/.*"),
     "the engine knows no debugger"},
    {{"include/", "core/", "serialization/"}, std::regex("Q[A-Za-z].*"), "the libraries need no Qt"},
    {{"render/", "editor/model/"},
     std::regex("QtWidgets.*|Q.*(Widget|Dialog|Layout|MessageBox|Menu)|QApplication"),
     "it has no widgets"},
};

struct Part {
    std::string name;
    std::size_t layer = 0;
};

std::optional<Part> partOf(const std::string& path) {
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        for (const std::string& folder : layers[layer]) {
            if (folder.ends_with('*') && path.starts_with(folder.substr(0, folder.size() - 1))) {
                return Part{path.substr(0, path.find('/', folder.size())), layer};
            }
            if (path.starts_with(folder + '/')) {
                return Part{folder, layer};
            }
        }
    }
    return std::nullopt;
}

/// A file of ours goes by its path in the checkout, however the include spells it.
Paths includesOf(const std::string& path, const Sources& sources) {
    static const std::regex directive(R"(\s*#\s*include\s*[<"]([^>"]+)[>"].*)");
    Paths found;
    std::istringstream text(sources.at(path));
    std::smatch match;
    for (std::string line; std::getline(text, line);) {
        if (line.find("include") != std::string::npos && std::regex_match(line, match, directive)) {
            found.push_back(match[1]);
            for (const std::filesystem::path& from : {std::filesystem::path(path).parent_path(), {"include"}, {}}) {
                const std::string resolved = (from / match[1].str()).lexically_normal().generic_string();
                found.back() = sources.contains(resolved) ? resolved : found.back();
            }
        }
    }
    return found;
}

std::set<std::string> reachedFrom(const std::string& path, const std::map<std::string, Paths>& includes) {
    std::set<std::string> reached;
    for (Paths open{path}; !open.empty();) {
        const auto file = includes.find(open.back());
        open.pop_back();
        for (const std::string& included : file != includes.end() ? file->second : Paths()) {
            if (reached.insert(included).second) {
                open.push_back(included);
            }
        }
    }
    return reached;
}

Paths faultsIn(const Sources& sources) {
    std::map<std::string, Paths> includes;
    for (const auto& [path, text] : sources) {
        includes[path] = includesOf(path, sources);
    }
    Paths faults;
    for (const auto& [path, included] : includes) {
        const auto part = partOf(path);
        if (!part) {
            faults.push_back(path + " is in no layer");
            continue;
        }
        for (const std::string& other : included) {
            const auto target = partOf(other);
            if (other.starts_with("tests/") || (target && target->name != part->name && target->layer >= part->layer)) {
                faults.push_back(path + " includes " + other);
            }
        }
        for (const Ban& ban : bans) {
            const bool applies = std::ranges::any_of(
                ban.folders, [&path = path](const std::string& it) { return path.starts_with(it); });
            for (const std::string& other : applies ? reachedFrom(path, includes) : std::set<std::string>()) {
                if (std::regex_match(other, ban.includes)) {
                    faults.push_back(path + " reaches " + other + ", but " + ban.reason);
                }
            }
        }
    }
    return faults;
}

Sources projectSources() {
    Sources sources;
    for (const char* top : {"include", "core", "serialization", "render", "editor", "app"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / top)) {
            if (entry.path().extension() == ".h" || entry.path().extension() == ".cpp") {
                sources[entry.path().lexically_relative(sourceFolder()).generic_string()] = readBytes(entry.path());
            }
        }
    }
    return sources;
}

TEST(Layers, NoIncludeGoesAgainstThem) {
    const Sources sources = projectSources();
    ASSERT_TRUE(sources.contains("core/run/observer.h"));
    EXPECT_THAT(faultsIn(sources), testing::IsEmpty());
}

// Every header reaches these enums through `Value`, so no include shows their use.
TEST(Layers, TheDebuggerNamesNoneOfTheEnginesPhasesCallbacksOrRequests) {
    const std::regex ours(R"(\b(Phase|Callback|ActionKind)::|[<( ](Phase|Callback|ActionKind)[ >&]+[a-z(,;])");
    for (const auto& [path, text] : projectSources()) {
        if (path.starts_with("core/run/") || path.starts_with("core/debug/")) {
            EXPECT_FALSE(std::regex_search(text, ours)) << path;
        }
    }
}

TEST(Layers, EachKindOfBreachIsFound) {
    using testing::ElementsAre;
    using testing::HasSubstr;
    const auto including = [](const char* file, const char* spelling, const char* target) {
        return faultsIn({{file, std::string("#pragma once\n#  include ") + spelling + " // Why.\n"}, {target, ""}});
    };
    EXPECT_THAT(including("core/world/a.h", "\"core/run/b.h\"", "core/run/b.h"), ElementsAre());
    EXPECT_THAT(including("core/run/a.h", "\"core/world/b.h\"", "core/world/b.h"),
                ElementsAre("core/run/a.h includes core/world/b.h"));
    EXPECT_THAT(including("core/run/a.h", "\"../world/b.h\"", "core/world/b.h"),
                ElementsAre("core/run/a.h includes core/world/b.h"));
    EXPECT_THAT(including("editor/panels/log/a.h", "<editor/panels/why/b.h>", "editor/panels/why/b.h"),
                ElementsAre(HasSubstr("includes editor/panels/why")));
    EXPECT_THAT(including("editor/panels/log/a.h", "\"b.h\"", "editor/panels/log/b.h"), ElementsAre());
    EXPECT_THAT(including("editor/model/base/a.h", "<QWidget>", "app/b.h"), ElementsAre(HasSubstr("no widgets")));
    EXPECT_THAT(including("core/base/a.h", "<QString>", "app/b.h"), ElementsAre(HasSubstr("no Qt")));
    EXPECT_THAT(including("core/new/a.h", "<vector>", "app/b.h"), ElementsAre("core/new/a.h is in no layer"));
    EXPECT_THAT(faultsIn({{"core/debug/why/a.h", "#include \"core/scene/b.h\""},
                          {"core/scene/b.h", "#include <framewalk/world.h>"},
                          {"include/framewalk/world.h", ""}}),
                ElementsAre(HasSubstr("core/debug/why/a.h reaches include/framewalk/world.h")));
}

} // namespace
} // namespace fw::test
