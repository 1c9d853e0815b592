package io.redjay.internal.settings;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Reads the PEM files that OpenSSL writes. The JDK's own reader is only a preview. */
final class Pem {
    private static final Pattern CERTIFICATE = Pattern.compile("(?s)-----BEGIN CERTIFICATE-----(.*?)-----END");
    private static final Pattern KEY =
            Pattern.compile("(?s)-----BEGIN (|RSA |EC |ENCRYPTED )PRIVATE KEY-----(.*?)-----END");

    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final int LONG_LENGTH = 0x80;
    private static final byte[] VERSION_0 = {0x02, 0x01, 0x00};

    private Pem() {}

    static boolean isIn(String text) {
        return text.contains("-----BEGIN ");
    }

    /** Returns at least one. */
    static List<Certificate> certificates(String text) throws GeneralSecurityException {
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        List<Certificate> certificates = new ArrayList<>();
        for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
            certificates.add(factory.generateCertificate(new ByteArrayInputStream(decode(block.group(1)))));
        }
        if (certificates.isEmpty()) {
            throw new Refusal("the PEM text has no BEGIN CERTIFICATE block");
        }
        return certificates;
    }

    static PrivateKey privateKey(String text, Certificate owner, char[] password)
            throws GeneralSecurityException, IOException {
        Matcher block = KEY.matcher(text);
        if (!block.find()) {
            throw new Refusal("found no PEM private key; add it to the file, or name it in redjay.tls.private-key");
        }
        if (block.group(2).contains("Proc-Type")) {
            throw new Refusal("the private key has OpenSSL's old encryption; convert it with openssl pkcs8 -topk8");
        }
        byte[] der = decode(block.group(2));
        PKCS8EncodedKeySpec spec = switch (block.group(1)) {
            case "" -> new PKCS8EncodedKeySpec(der);
            case "ENCRYPTED " -> decrypt(der, password);
            default -> wrap(der, owner);
        };
        try {
            PrivateKey key =
                    KeyFactory.getInstance(owner.getPublicKey().getAlgorithm()).generatePrivate(spec);
            if (belong(key, owner)) {
                return key;
            }
        } catch (InvalidKeySpecException ofAnotherAlgorithm) {
            // The same mistake as another key of the same algorithm.
        }
        throw new Refusal("the private key does not belong to the first certificate; put that one before its issuers");
    }

    private static boolean belong(PrivateKey key, Certificate owner) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(VERSION_0);
        byte[] signed = signature.sign();
        signature.initVerify(owner.getPublicKey());
        signature.update(VERSION_0);
        try {
            return signature.verify(signed);
        } catch (SignatureException ofAnotherSize) {
            return false;
        }
    }

    private static PKCS8EncodedKeySpec decrypt(byte[] der, char[] password)
            throws GeneralSecurityException, IOException {
        EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(der);
        AlgorithmParameters parameters = info.getAlgParameters();
        // For PBES2, Java 17 names the cipher only in the parameters.
        String cipherName = List.of("PBES2", "1.2.840.113549.1.5.13").contains(info.getAlgName())
                ? parameters.toString()
                : info.getAlgName();
        Cipher cipher = Cipher.getInstance(cipherName);
        try {
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    SecretKeyFactory.getInstance(cipherName).generateSecret(new PBEKeySpec(password)),
                    parameters);
            return info.getKeySpec(cipher);
        } catch (InvalidKeySpecException e) {
            throw new UnrecoverableKeyException();
        }
    }

    /** PKCS8 is the older forms with their algorithm in front, which the public key spells in the same way. */
    private static PKCS8EncodedKeySpec wrap(byte[] key, Certificate owner) {
        ByteBuffer publicKey = ByteBuffer.wrap(owner.getPublicKey().getEncoded());
        skipHeader(publicKey);
        int start = publicKey.position();
        int length = skipHeader(publicKey);
        byte[] algorithm = Arrays.copyOfRange(publicKey.array(), start, publicKey.position() + length);
        return new PKCS8EncodedKeySpec(element(SEQUENCE, VERSION_0, algorithm, element(OCTET_STRING, key)));
    }

    /** Passes a DER element's tag and length, and returns that length. */
    private static int skipHeader(ByteBuffer der) {
        der.get();
        int first = Byte.toUnsignedInt(der.get());
        if (first < LONG_LENGTH) {
            return first;
        }
        byte[] length = new byte[first - LONG_LENGTH];
        der.get(length);
        return new BigInteger(1, length).intValue();
    }

    private static byte[] element(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream der = new ByteArrayOutputStream();
        der.write(tag);
        if (length > 0xFF) {
            der.write(LONG_LENGTH + 2);
            der.write(length >> 8);
        } else if (length >= LONG_LENGTH) {
            der.write(LONG_LENGTH + 1);
        }
        der.write(length);
        Arrays.stream(parts).forEach(der::writeBytes);
        return der.toByteArray();
    }

    private static byte[] decode(String base64) {
        try {
            // An environment variable often spells its line breaks out.
            return Base64.getMimeDecoder().decode(base64.replace("\\n", ""));
        } catch (IllegalArgumentException e) {
            throw new Refusal("a PEM block is damaged; copy the file again");
        }
    }
}
