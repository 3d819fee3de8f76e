#include "core/script/module_files.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

constexpr std::string_view moduleExtension = ".lua";

std::string cannotRequire(std::string_view name) {
    return "cannot require " + inQuotes(readableText(name)) + ": ";
}

} // namespace

Result<std::string> modulePathOf(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '.', '/');
    // A part is empty wherever the name was absolute, or had `..` or a hidden folder.
    if (("/" + path + "/").find("//") != std::string::npos ||
        path.find_first_of(std::string_view("\\\0", 2)) != std::string::npos || readableText(path) != path) {
        return failure(cannotRequire(name) +
                       R"(a module lies inside the project's folder and is named from there, as "lib.util" )"
                       "for lib/util.lua");
    }
    return path.append(moduleExtension);
}

std::optional<std::string> moduleNameOf(std::string_view path) {
    std::string name(path.substr(0, path.rfind('.')));
    std::ranges::replace(name, '/', '.');
    const auto back = modulePathOf(name);
    return back && *back == path ? std::optional(name) : std::nullopt;
}

Result<FilePath> ModuleFiles::fileOf(std::string_view name) const {
    const auto path = modulePathOf(name);
    if (!path) {
        return path.error();
    }
    auto file = folder.fromProject(*path);
    const auto named = file ? folder.checkScriptName(*file) : file.error();
    return named ? file : failure(cannotRequire(name) + named.error().message);
}

Result<std::string> ModuleFiles::textOf(std::string_view name, const FilePath& file) const {
    auto text = read ? read(file) : folder.readScript(file, scriptFileBytes);
    if (text) {
        return text;
    }
    return failure(cannotRequire(name) + folder.inProject(file) + ": " + text.error().message +
                   (name.ends_with(moduleExtension) ? R"(; leave out ".lua")" : ""));
}

} // namespace fw
