#include "editor/script/script_library.h"

#include "core/scene/read_file.h"
#include "core/scene/text.h"
#include "editor/script/script_source.h"
#include "editor/window/dialogs.h"
#include "serialization/json/replace_file.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace fw {

ScriptLibrary::ScriptLibrary(SceneDocument& document, QObject* parent) : QObject(parent), document_(document) {
    // Other editors save in several steps, between which the file may be missing or empty.
    settling_.setSingleShot(true);
    settling_.setInterval(100);
    const auto settle = [this] { settling_.start(); };
    connect(&settling_, &QTimer::timeout, this, &ScriptLibrary::refresh);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, settle);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, settle);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, settle);
}

const Result<std::string>& ScriptLibrary::read(const std::string& path) {
    if (folder_.native() != document_.folder().native()) {
        forgetFiles();
    }
    auto known = files_.find(path);
    if (known == files_.end()) {
        known = files_.emplace(path, readAndWatch(path)).first;
    }
    return known->second;
}

Result<void> ScriptLibrary::write(const std::string& path, const std::string& bytes) {
    (void)read(path);
    auto written = replaceAtomically(folder_ / pathFromUtf8(path), bytes);
    refresh();
    return written;
}

void ScriptLibrary::refresh() {
    std::vector<std::string> changed;
    for (auto& [path, known] : files_) {
        auto bytes = readAndWatch(path);
        if (bytes ? !known || *known != *bytes : static_cast<bool>(known)) {
            known = std::move(bytes);
            changed.push_back(path);
        }
    }
    for (const std::string& path : changed) {
        emit fileChanged(path);
    }
}

Result<ScriptInfo> ScriptLibrary::describe(const ComponentData& script) {
    if (const FilePath* file = scriptFileOf(script)) {
        const auto& bytes = read(file->path);
        return bytes ? describeSource(*bytes) : bytes.error();
    }
    const std::string* source = inlineSourceOf(script);
    return source != nullptr ? describeSource(*source) : ScriptInfo{};
}

Result<ScriptInfo> ScriptLibrary::describeSource(const std::string& source) {
    if (const auto known = descriptions_.find(source); known != descriptions_.end()) {
        return known->second;
    }
    constexpr std::size_t mostKept = 64;
    if (descriptions_.size() >= mostKept) {
        descriptions_.clear();
    }
    return descriptions_.emplace(source, describeScript(source, "script")).first->second;
}

Fields ScriptLibrary::textsAsDeclared(const ComponentData& script, const std::string& text) {
    Fields found;
    const Value* given = script.type == scriptType ? findField(script.properties, "properties") : nullptr;
    if (given == nullptr || given->as<Fields>() == nullptr) {
        return found;
    }
    for (const Field& field : *given->as<Fields>()) {
        if (field.value.as<std::string>() == nullptr || *field.value.as<std::string>() != text) {
            continue;
        }
        const auto info = describe(script);
        const Value* declared = info ? findField(info->properties, field.name) : nullptr;
        if (const auto typed = declared != nullptr ? asDeclared(*declared, field.value) : field.value) {
            found.push_back({field.name, *typed});
        }
    }
    return found;
}

Result<std::string> ScriptLibrary::readAndWatch(const std::string& path) {
    const std::filesystem::path full = folder_ / pathFromUtf8(path);
    // The folder tells of a file that is replaced by renaming, or that does not exist yet.
    for (const QString& watched : {pathText(full), pathText(full.parent_path())}) {
        if (QFileInfo::exists(watched)) {
            watcher_.addPath(watched);
        }
    }
    return readRegularFile(full, path, scriptFileBytes);
}

void ScriptLibrary::forgetFiles() {
    folder_ = document_.folder();
    files_.clear();
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
}

} // namespace fw
