import LibrettoPlumbing
import Testing

struct SecretRuleTests {
    @Test(arguments: [
        "max_tokens=100", "maxOutputTokens=4096", "token_count=7", "token_type=bearer", "tokenizer=gpt2", "key=color",
        "key=PROJ-1234", "key=created_at", "sort_key=name2sort", "projectKey=OPS", "code=US", "code=SUMMER2030",
        "sha=2fd4e1c67a2d28fced849ee1bb76e7391b93eb12", "head=2fd4e1c67a2d28fced849ee1bb76e7391b93eb12",
        "pageToken=CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA", "$skiptoken=RFNwdAIAAQAAAC86", "cursor=eyJpZCI6MTIzNDU2Nzg5MH0.x",
        "user=507f1f77bcf86cd799439011", "order=01ARZ3NDEKTSV4RRFFQ69G5FAV", "Idempotency-Key=8e03978e-40d5-43e8",
        "has_password=true", "password_hint=pet", "session=morning", "signature=Best regards", "secretary=Ada",
        "author=ada", "auth_method=saml2x", "password=",
    ])
    func ordinaryValuesAreKept(pair: String) {
        let (name, value) = pair.cut(at: "=")
        #expect(!SecretRule.isSecret(value ?? "", named: name, in: .query))
        #expect(!SecretRule.isSecret(value ?? "", named: name, in: .content))
    }

    @Test(arguments: [
        "password=a", "user[password]=a", "password_confirmation=a", "newPassword2=a", "accesstoken=a", "X-API-Key=a",
        "client_secret=a", "pin=1234", "session_id=a", "PHPSESSID=a", "license_key=a", "key=hunter2", "sig=0a1b2c3d",
        "appid=b6907d289e10d714a6e88b30761fae22", "code=4a0AX4XfWh1k2J3n4b5", "note=Bearer abc123",
        "a=eyJhbGciOiJub25lIn0.e30.", "a=sk_" + "live_aaaaaaaaaaaaaaaaaaaa", "pem=-----BEGIN PRIVATE KEY-----",
    ])
    func secretsAreFoundInEveryPlace(pair: String) {
        let (name, value) = pair.cut(at: "=")
        for place in [SecretRule.Place.header, .query, .content] {
            #expect(SecretRule.isSecret(value ?? "", named: name, in: place))
        }
    }

    @Test func thePlaceDecidesWhereNameAndLookDoNot() {
        let random = "abcdefghij0123456789abcdef"
        #expect(
            SecretRule.isSecret(random, named: "k", in: .query)
                && !SecretRule.isSecret(random, named: "k", in: .content))
        #expect(SecretRule.isSecret("blue", named: "X-Key", in: .header))
        #expect(!SecretRule.isSecret(random, named: "X-Request-Id", in: .header))
    }
}
