openapi: 3.1.0
info: {title: "1 */ \"Odd\"\nimport Nothing", version: "\u202E1"}
paths:
  /echo:
    get:
      operationId: styles
      summary: "Ends a comment?\nnot swift \\(at all) \e[2J\u2028nor this"
      parameters:
        - {name: path, in: query, schema: {type: string}}
        - {name: default, in: query, required: true, schema: {type: integer}}
        - {name: self, in: query, schema: {type: boolean}}
        - {name: csv, in: query, explode: false, schema: {type: array, items: {enum: [none, "a b", "-a b"]}}}
        - {name: pipes, in: query, style: pipeDelimited, explode: false, schema: {type: array, items: {type: integer}}}
        - {name: many, in: query, schema: {type: array, items: {type: string}}}
        - {name: deep, in: query, style: deepObject, explode: true, schema: {properties: {gt: {type: integer}}}}
        - {name: spread, in: query, schema: {type: object}}
        - {name: json, in: query, content: {application/json: {schema: {type: object}}}}
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - {name: "a\"\\(b)", in: query, schema: {type: string}}
        - {name: X-Count, in: header, schema: {type: integer}}
        - {name: X-Unset, in: header, schema: {type: string}}
        - {name: path, in: header, required: true, schema: {type: array, items: {type: number}}}
        - {name: a, in: cookie, required: true, schema: {type: integer}}
        - {name: b, in: cookie, schema: {type: string}}
        - {name: c, in: cookie, schema: {type: string}}
      responses: {200: {description: "", content: {application/json: {schema: {}}}}}
    put:
      operationId: Task
      requestBody:
        required: true
        content: {application/vnd.odd+json: {schema: {$ref: "#/components/schemas/Error"}}}
      responses: {200: {description: "", content: {application/json: {schema: {}}}}}
    post:
      operationId: 2-forms
      security: [{basic: []}]
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              required: [in]
              properties: {in: {type: string}, tags: {type: array, items: {type: string}}, meta: {type: object}}
            encoding: {meta: {style: deepObject, explode: true}}
      responses: {200: {description: "", content: {application/json: {schema: {}}}}}
  "/a\"\\(b)/{class}/{ids}/{m}{l}/{o}":
    delete:
      parameters:
        - {name: class, in: path, schema: {type: string}}
        - {name: ids, in: path, schema: {type: array, items: {type: string}}}
        - {name: m, in: path, style: matrix, explode: true, schema: {type: array, items: {type: integer}}}
        - {name: l, in: path, style: label, schema: {enum: [x, y]}}
        - {name: o, in: path, schema: {type: object}}
      responses: {204: {description: ""}}
  /trees:
    get:
      operationId: Route
      responses:
        200: {description: "", content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Type"}}}}}
    post:
      operationId: route
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Type"}}}}
      responses:
        200: {description: "", content: {application/json: {schema: {$ref: "#/components/schemas/名前"}}}}
        204: {description: ""}
    put:
      requestBody:
        content:
          multipart/form-data:
            schema:
              required: [parts, part]
              properties:
                parts: {type: array, items: {type: string, format: binary}}
                part: {type: integer}
                about: {type: object}
                kinds: {type: array, items: {enum: [x, y]}}
      responses: {200: {description: "", content: {application/json: {schema: {type: string}}}}}
components:
  securitySchemes: {basic: {type: http, scheme: basic}}
  schemas:
    Error:
      required: [id, class, cleared]
      properties:
        id: {type: integer, readOnly: true}
        class: {type: string}
        cleared: {type: [string, "null"]}
        user-name: {type: string}
        user_name: {type: string}
        "+1": {type: integer}
        "-1": {type: integer}
        "": {type: string}
        cause: {$ref: "#/components/schemas/Error"}
    Type:
      required: [self, protocol]
      properties:
        self: {$ref: "#/components/schemas/Type"}
        protocol: {$ref: "#/components/schemas/String"}
        Type: {$ref: "#/components/schemas/Nest"}
        init: {$ref: "#/components/schemas/JSON"}
        inout: {$ref: "#/components/schemas/Gone"}
        CodingKeys: {type: object, additionalProperties: {$ref: "#/components/schemas/Type"}}
        description: {oneOf: [{type: string}, {$ref: "#/components/schemas/Type"}]}
    String:
      properties:
        rawValue: {enum: [self, init, Type, rawValue, default, some, "1", "", "\"\\(x)", a, A, "\n"]}
        stringValue: {$ref: "#/components/schemas/Type"}
        hashValue: {type: string}
        encode: {type: string}
    Nest: {type: array, items: {$ref: "#/components/schemas/Nest"}}
    JSON: {properties: {data: {$ref: "#/components/schemas/Data"}}}
    Data: {properties: {date: {type: string, format: date-time}, "😀": {type: boolean}}}
    名前: {properties: {名前: {$ref: "#/components/schemas/名前"}, größe: {type: number}}}
