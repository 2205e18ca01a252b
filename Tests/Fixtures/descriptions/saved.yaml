# A Postman collection in which each request saves something that is easy to send otherwise.
info: {name: Saved, _postman_id: "1"}
variable:
  - {key: base, value: "http://127.0.0.1:9"}
  - {key: tenant, value: prod}
  - {key: greeting, value: "hello {{tenant}} & co"}
  - {key: folder, value: a/b c}
  - {key: count, value: 3}
item:
  - name: order
    request: "{{base}}/q?b=1&a=2&b=3&flag&empty=&plus=a+b&who={{who}}&list[]=1&g={{greeting}}"
  - name: spans
    request:
      url:
        host: ["{{base}}"]
        path: [files, "{{folder}}", ":id", ":rev.json"]
        variable: [{key: id, value: "{{tenant}}-7"}, {key: rev}]
        query: [{key: "a&b", value: "c&d#e"}, {key: off, value: x, disabled: true}]
      header: [{key: X-Empty, value: ""}, {key: "X-{{tenant}}", value: "{{who}}"}]
  - name: form
    request:
      method: POST
      url: "{{base}}/form"
      body:
        mode: urlencoded
        urlencoded: [{key: z, value: "{{greeting}}"}, {key: a, value: ""}, {key: z, value: "1+1"}, {key: w, value: "{{who}}"}]
  - name: parts
    request:
      method: PUT
      url: "{{base}}/parts"
      body:
        mode: formdata
        formdata:
          - {key: meta, value: '{"t": "{{tenant}}"}', contentType: application/json}
          - {key: photos, type: file, src: [photo.txt, photo.txt]}
          - {key: note, value: "two\nlines"}
  - name: json
    request:
      method: PATCH
      url: "{{base}}/json"
      header: [{key: Content-Type, value: application/merge-patch+json}]
      body: {mode: raw, raw: "{\r\n\t\"z\": {{count}}, // why\r\n\t\"a\": \"{{who}} \\\"{{tenant}}\\\" ${HOME}\"\r\n}"}
  - name: xml
    request:
      method: POST
      url: "{{base}}/xml"
      body: {mode: raw, raw: "<a t='{{tenant}}'>{{who}}</a>\n", options: {raw: {language: xml}}}
  - name: graph
    request:
      method: POST
      url: "{{base}}"
      body: {mode: graphql, graphql: {query: "{\n  a(t: \"{{tenant}}\", w: \"{{who}}\", b: \"\"\"{{who}} \"\"\") }", variables: '{"w": "{{who}}"}'}}
  - name: searchWithBody
    protocolProfileBehavior: {disableBodyPruning: true}
    request:
      method: GET
      url: "{{base}}/search"
      body: {mode: raw, raw: '{"q": 1}'}
