#include "core/plugin/plugin_loader.h"

#include "core/base/read_file.h"
#include "core/base/text.h"

#include <framewalk/plugin.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace fw {
namespace {

using ListTypes = void (*)(std::vector<ComponentType>&);

constexpr std::size_t pluginFileBytes = std::size_t{1} << 30U;
constexpr const char* entryPoint = "framewalkPluginTypes";

/// The release that `FRAMEWALK_PLUGIN` wrote into the file; empty if there is none.
std::string stampedVersion(std::string_view bytes) {
    constexpr std::string_view lead = "Built for Framewalk ";
    const std::size_t start = bytes.find(lead);
    if (start == std::string_view::npos) {
        return {};
    }
    const std::string_view rest = bytes.substr(start + lead.size(), 32);
    return std::string(rest.substr(0, rest.find_first_not_of("0123456789.")));
}

Result<void> checkStamp(const std::filesystem::path& library, const std::string& name) {
    const auto bytes = readRegularFile(library, name, pluginFileBytes);
    if (!bytes) {
        return bytes.error();
    }
    const std::string version = stampedVersion(*bytes);
    if (version.empty()) {
        return failure("this is not a Framewalk plugin: a shared library that uses FRAMEWALK_PLUGIN", name);
    }
    if (version != FRAMEWALK_PLUGIN_VERSION) {
        return failure("this plugin was built for Framewalk " + version +
                           ", but this is version " FRAMEWALK_PLUGIN_VERSION "; rebuild it",
                       name);
    }
    return {};
}

Result<ListTypes> openLibrary(const std::filesystem::path& library, const std::string& name) {
    // A bare name would be looked for in the system's folders, and might not be the file that was checked.
    std::error_code ignored;
    const auto path = std::filesystem::absolute(library, ignored);
#ifdef _WIN32
    const HMODULE module = LoadLibraryW(path.c_str());
    const auto entry = module ? GetProcAddress(module, entryPoint) : nullptr;
    const auto reason = [] { return std::system_category().message(static_cast<int>(GetLastError())); };
#else
    void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = module ? dlsym(module, entryPoint) : nullptr;
    const auto reason = [] { return std::string(dlerror()); };
#endif
    if (!entry) {
        return failure("cannot load this plugin: " + reason(), name);
    }
    return reinterpret_cast<ListTypes>(entry);
}

} // namespace

Result<std::vector<std::string>> loadPlugin(const std::filesystem::path& library, Registry& registry) {
    const std::string name = pathToUtf8(library);
    if (const auto stamped = checkStamp(library, name); !stamped) {
        return stamped.error();
    }
    const auto listTypes = openLibrary(library, name);
    if (!listTypes) {
        return listTypes.error();
    }
    std::vector<ComponentType> types;
    (*listTypes)(types);

    // Tried on a copy first, so that a refusal leaves nothing behind and pointers into the registry stay valid.
    Registry trial = registry;
    std::vector<std::string> names;
    for (const ComponentType& type : types) {
        const ComponentType* known = registry.find(type.name);
        if (!known || known->ops.construct != type.ops.construct) {
            if (const auto added = trial.add(type); !added) {
                return failure(added.error().message, name);
            }
        }
        names.push_back(type.name);
    }
    for (std::size_t index = registry.types().size(); index < trial.types().size(); ++index) {
        (void)registry.add(trial.types()[index]);
    }
    return names;
}

} // namespace fw
