#include "tests/core/script/script_run.h"

#include <framewalk/scene_file.h>

namespace fw::test {

const Registry& scriptRegistry() {
    static const Registry registry = Registry::withBuiltIns();
    return registry;
}

SceneObject scripted(ObjectId id, std::string source, Fields properties) {
    SceneObject object;
    object.id = std::move(id);
    object.components.push_back({"Script", "", {{"source", std::move(source)}, {"properties", std::move(properties)}}});
    return object;
}

Scene sceneOf(const std::string& json, const Registry& registry) {
    auto loaded = parseScene(R"({"format": "framewalk-scene", "version": 1, )" + json + "}", registry);
    if (!loaded) {
        throw std::invalid_argument(loaded.error().text());
    }
    return std::move(loaded->scene);
}

ScriptRun::ScriptRun(const Scene& scene, WorldOptions options, const Registry& registry) : registry_(registry) {
    options.observer = this;
    auto created = World::create(scene, registry, std::move(options));
    if (!created) {
        throw std::invalid_argument(created.error().text());
    }
    world_ = std::move(*created);
}

ScriptRun::~ScriptRun() = default;

ScriptRun& ScriptRun::through(FrameNumber frame) {
    world_->runThrough(frame);
    return *this;
}

Object& ScriptRun::object(std::string_view id) const {
    Object* found = world_->find(world_->findById(id));
    if (!found) {
        throw std::out_of_range("no object " + std::string(id));
    }
    return *found;
}

Fields ScriptRun::fields(std::string_view id) const {
    const Object& owner = object(id);
    const std::uint16_t index = world_->findComponent(owner.handle(), "Script").index;
    return owner.componentType(index).ops.inspect(detail::ObjectAccess::component(owner, index), owner);
}

Lines ScriptRun::callsOf(std::string_view id, std::string_view type) const {
    const auto found = callsByComponent_.find({ObjectId(id), std::string(type)});
    return found == callsByComponent_.end() ? Lines{} : found->second;
}

void ScriptRun::introduce(const Introduction& introduction) {
    ids_[introduction.object] = introduction.id;
}

void ScriptRun::addCall(const std::string& frame, const CallRecord& call) {
    const std::string name = frame + profile_->nameOf(call.callback);
    const std::string detail =
        call.event + call.key + ids_[call.other] + (call.slot < 0 ? "" : std::to_string(call.slot));
    const std::string argument = detail.empty() ? "" : " " + detail;
    called.push_back(name + " " + ids_[call.site.object] + " " + std::to_string(call.site.component) + argument);
    callsByComponent_[{ids_[call.site.object], registry_.types()[call.site.type].name}].push_back(name + argument);
}

void ScriptRun::record(const Record& record) {
    const std::string frame = std::to_string(record.frame) + " ";
    if (const auto* call = std::get_if<CallRecord>(&record.what)) {
        addCall(frame, *call);
    } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
        requests.push_back(frame + profile_->nameOf(request->request) + " " + ids_[request->object]);
    } else if (const auto* change = std::get_if<TransitionRecord>(&record.what)) {
        transitions.push_back(frame + profile_->nameOf(change->transition) + " " + ids_[change->object]);
    } else if (const auto& message = std::get<MessageRecord>(record.what); message.severity == Severity::Log) {
        logs.push_back(message.text);
    } else {
        problems.push_back(message.source.text() + " " + message.code);
        texts.push_back(message.text);
    }
}

std::string evaluate(const std::string& body) {
    ScriptRun run(sceneOf({scripted("a", "function init(self) " + body + "\nend")}));
    run.through(0);
    std::string printed;
    for (const std::string& line : run.logs) {
        printed += (printed.empty() ? "" : "\n") + line;
    }
    std::ranges::replace(printed, '\t', ' ');
    return run.texts.empty() ? printed : run.texts.front();
}

} // namespace fw::test
