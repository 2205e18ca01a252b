openapi: 3.2.0
info: {title: Styles, version: "1"}
paths:
  /reserved/{where}/{rest:path}:
    get:
      operationId: reserved
      parameters:
        - {name: where, in: path, required: true, allowReserved: true, schema: {type: string, enum: ["a:b/c?"]}}
        - {name: next, in: query, required: true, allowReserved: true, schema: {type: string}}
        - {name: ids, in: query, required: true, explode: false, schema: {type: array, items: {type: string}}}
        - {name: bars, in: query, required: true, style: pipeDelimited, schema: {type: array, items: {type: integer}}}
        - {name: escaped, in: cookie, required: true, schema: {type: string}}
        - {name: plain, in: cookie, required: true, style: cookie, schema: {type: array, items: {type: integer}}}
  /marks/{label}{matrix}/{simple}:
    post:
      operationId: marks
      parameters:
        - {name: label, in: path, required: true, style: label, explode: true, schema: {type: array, items: {type: string}}}
        - {name: matrix, in: path, required: true, style: matrix, explode: true, schema: {type: object}}
        - {name: simple, in: path, required: true, content: {application/json: {schema: {type: string}}}}
        - {name: rows, in: query, required: true, schema: {type: array, items: {type: object}}}
        - {name: spread, in: query, required: true, schema: {type: object}}
        - {name: where, in: query, required: true, content: {application/json: {schema: {type: array}}}}
        - {name: X-Ids, in: header, required: true, schema: {type: array, items: {type: integer}}}
        - {name: X-Pairs, in: header, explode: true, schema: {type: object}}
      requestBody:
        required: true
        content: &form
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [deep, each, joined, plain, repeated]
              properties:
                deep: {type: object, required: [ids], properties: {ids: {type: array, items: {type: integer}}}}
                each: {type: array, items: {type: string}}
                joined: {type: array, items: {type: string}}
                plain: {type: object}
                repeated: {type: array, items: {type: integer}}
            encoding:
              deep: {style: deepObject}
              each: {contentType: application/json}
              joined: {explode: false}
  /whole:
    get:
      operationId: wholeForm
      parameters:
        - {name: q, in: querystring, required: true, content: *form}
    put:
      operationId: wholeJSON
      parameters:
        - {name: q, in: querystring, required: true, content: {application/json: {schema: {type: object}}}}
    delete:
      operationId: wholeText
      parameters:
        - {name: q, in: querystring, required: true, content: {application/jsonpath: {schema: {type: string}}}}
  /parts:
    post:
      operationId: parts
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [tags, meta, deep, spread, joined, list, items, word]
              properties:
                tags: {type: array, items: {type: string}}
                meta: {type: object, required: [size], properties: {size: {type: integer}}}
                deep: {type: object}
                spread: {type: object}
                joined: {type: object}
                list: {type: array, items: {type: integer}}
                items: {type: array, items: {type: object, required: [size], properties: {size: {type: integer}}}}
                word: {type: string}
            encoding:
              deep: {style: deepObject}
              spread: {style: form}
              joined: {style: pipeDelimited}
              list: {style: deepObject}
              tags: {style: form, explode: false}
              items: {contentType: application/json}
              word: {contentType: application/json}
