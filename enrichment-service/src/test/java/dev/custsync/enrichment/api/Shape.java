package dev.custsync.enrichment.api;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;
import static dev.custsync.model.api.CallFailedException.Kind.THROTTLED;
import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.custsync.enrichment.api.LocalServer.Call;
import dev.custsync.model.api.CallFailedException.Kind;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A server's side of one example. JSON is written with single quotes; in an item, ID stands for the customer's id.
 *
 * @param ids how the server reads the ids from a request
 * @param envelope the reply, with ITEMS for the items
 * @param miss the item for an unknown customer, or null if there is none
 * @param nobody the reply in which nobody is found, where it has another envelope
 */
record Shape(
        String example,
        Predicate<Call> authorized,
        Function<Call, List<String>> ids,
        int status,
        String envelope,
        String hit,
        String miss,
        String nobody,
        List<Trouble> troubles) {

    static final String KEY = "k3y-s3cret";
    static final String SECRET = "s3cret+/=&x";
    static final String TOKEN = "t0ken+/=";

    record Trouble(int status, String body, Kind kind) {}

    private static final Trouble TOO_MANY = new Trouble(429, "{'message':'slow down'}", THROTTLED);

    static List<Shape> all() {
        return List.of(
                new Shape(
                        "default",
                        call -> true,
                        inQuery("ids", ","),
                        200,
                        "[ITEMS]",
                        "{'custId':'ID','name':'名ID'}",
                        null,
                        null,
                        List.of(TOO_MANY, new Trouble(502, "<html>Bad gateway</html>", SUSPECT))),
                new Shape(
                        "apollo",
                        header("X-Api-Key", KEY),
                        inBody("/details", "/id"),
                        200,
                        "{'status':'success','matches':[ITEMS]}",
                        "{'name':'名ID'}",
                        "null",
                        null,
                        List.of(TOO_MANY, new Trouble(200, "{'error':'daily quota spent'}", SUSPECT))),
                new Shape(
                        "people-data-labs",
                        header("X-Api-Key", KEY),
                        inBody("/requests", "/id"),
                        200,
                        "[ITEMS]",
                        "{'status':200,'data':{'full_name':'名ID'}}",
                        "{'status':404,'error':{'type':'not_found'}}",
                        null,
                        List.of(TOO_MANY, new Trouble(402, "{'status':402}", UNAVAILABLE))),
                new Shape(
                        "hubspot",
                        header("Authorization", "Bearer " + KEY),
                        inBody("/inputs", "/id"),
                        207,
                        "{'status':'COMPLETE','results':[ITEMS],'errors':[{'category':'OBJECT_NOT_FOUND'}]}",
                        "{'id':'ID','properties':{'lastname':'名ID'}}",
                        null,
                        null,
                        List.of(TOO_MANY)),
                new Shape(
                        "salesforce",
                        header("Authorization", "Bearer " + TOKEN),
                        inBody("/ids", ""),
                        200,
                        "[ITEMS]",
                        "{'attributes':{'type':'Contact'},'Name':'名ID'}",
                        "null",
                        null,
                        List.of(new Trouble(403, "[{'errorCode':'REQUEST_LIMIT_EXCEEDED'}]", UNAVAILABLE))),
                new Shape(
                        "zendesk",
                        basic("ops/token:" + KEY),
                        inQuery("ids", ","),
                        200,
                        "{'users':[ITEMS]}",
                        "{'id':ID,'name':'名ID'}",
                        null,
                        null,
                        List.of(TOO_MANY)),
                new Shape(
                        "x",
                        header("Authorization", "Bearer " + KEY),
                        inQuery("ids", ","),
                        200,
                        "{'data':[ITEMS],'errors':[{'title':'Not Found Error'}]}",
                        "{'id':'ID','name':'名ID'}",
                        null,
                        "{'errors':[{'title':'Not Found Error'}]}",
                        List.of(TOO_MANY, new Trouble(200, "{'errors':[{'title':'Internal Error'}]}", SUSPECT))),
                new Shape(
                        "feishu",
                        header("Authorization", "Bearer " + TOKEN),
                        call -> call.query("user_ids"),
                        200,
                        "{'code':0,'data':{'items':[ITEMS]}}",
                        "{'user_id':'ID','name':'名ID'}",
                        null,
                        "{'code':0,'data':{}}",
                        List.of(
                                new Trouble(200, "{'code':99991400,'data':{}}", SUSPECT),
                                new Trouble(400, "{'code':99991663}", SUSPECT))),
                new Shape(
                        "wechat",
                        parameter("access_token", TOKEN),
                        inBody("/user_list", "/openid"),
                        200,
                        "{'user_info_list':[ITEMS]}",
                        "{'subscribe':1,'openid':'ID','remark':'名ID'}",
                        "{'subscribe':0,'openid':'ID'}",
                        null,
                        List.of(new Trouble(200, "{'errcode':40003,'errmsg':'invalid openid'}", SUSPECT))),
                new Shape(
                        "dingtalk",
                        parameter("access_token", TOKEN),
                        call -> List.of(
                                call.json().at("/userid_list").asString().split(",", -1)),
                        200,
                        "{'errcode':0,'result':[ITEMS]}",
                        "{'userid':'ID','field_data_list':[{'field_value_list':[{'value':'名ID'}]}]}",
                        null,
                        null,
                        List.of(new Trouble(200, "{'errcode':88,'result':[]}", SUSPECT))),
                new Shape(
                        "amap",
                        parameter("key", KEY),
                        inQuery("address", "\\|"),
                        200,
                        "{'status':'1','geocodes':[ITEMS]}",
                        "{'formatted_address':'名ID','adcode':'110105','location':'116.48,39.99'}",
                        "{'formatted_address':[],'location':[]}",
                        null,
                        List.of(new Trouble(200, "{'status':'0','infocode':'10003'}", SUSPECT))),
                new Shape(
                        "elasticsearch",
                        basic("ops:" + KEY),
                        inBody("/ids", ""),
                        200,
                        "{'docs':[ITEMS]}",
                        "{'_id':'ID','found':true,'_source':{'name':'名ID'}}",
                        "{'_id':'ID','found':false}",
                        null,
                        List.of(TOO_MANY)),
                new Shape(
                        "ip-api",
                        call -> true,
                        inBody("", ""),
                        200,
                        "[ITEMS]",
                        "{'status':'success','query':'ID','org':'名ID'}",
                        "{'status':'fail','query':'ID'}",
                        null,
                        List.of(TOO_MANY)),
                new Shape(
                        "microsoft-graph",
                        header("Authorization", "Bearer " + TOKEN),
                        inBody("/requests", "/url")
                                .andThen(urls -> urls.stream()
                                        .map(url -> url.substring("/users/".length()))
                                        .toList()),
                        200,
                        "{'responses':[ITEMS]}",
                        "{'id':'ID','status':200,'body':{'displayName':'名ID'}}",
                        "{'id':'ID','status':404}",
                        null,
                        List.of(TOO_MANY)));
    }

    private static Predicate<Call> header(String name, String value) {
        return call -> value.equals(call.header(name));
    }

    private static Predicate<Call> basic(String credentials) {
        return header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    }

    private static Predicate<Call> parameter(String name, String value) {
        return call -> call.query(name).equals(List.of(value));
    }

    private static Function<Call, List<String>> inQuery(String name, String separator) {
        return call -> List.of(call.query(name).get(0).split(separator, -1));
    }

    private static Function<Call, List<String>> inBody(String array, String id) {
        return call -> call.json()
                .at(array)
                .valueStream()
                .map(item -> item.at(id).stringValue())
                .toList();
    }

    @Override
    public String toString() {
        return example;
    }
}
