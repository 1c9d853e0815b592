package io.redjay.internal.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Reads certificates and keys in PEM, DER, PKCS12 or JKS, which it tells apart by their content. */
final class KeyStores {
    private KeyStores() {}

    static TrustManager[] trust(byte[] file, Optional<String> password) {
        try {
            String text = new String(file, ISO_8859_1);
            List<Certificate> certificates = Pem.isIn(text) ? Pem.certificates(text) : derCertificate(file);
            KeyStore store = certificates.isEmpty()
                    ? open(file, password.map(String::toCharArray).orElse(null))
                    : empty();
            for (Certificate certificate : certificates) {
                store.setCertificateEntry("trusted-" + store.size(), certificate);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            if (factory.getTrustManagers()[0] instanceof X509TrustManager manager
                    && manager.getAcceptedIssuers().length == 0) {
                throw new Refusal("the store shows no trusted certificate; set redjay.tls.trust-store-password,"
                        + " add the certificate with keytool -importcert, or give it as PEM");
            }
            return factory.getTrustManagers();
        } catch (GeneralSecurityException | IOException e) {
            throw unreadable(e, Setting.TLS_TRUST_STORE_PASSWORD);
        }
    }

    /** @param keyFile the PEM key, if it is not in {@code file} */
    static KeyManager[] identity(byte[] file, byte @Nullable [] keyFile, Optional<String> password) {
        char[] secret = password.orElse("").toCharArray();
        try {
            String text = new String(file, ISO_8859_1);
            KeyStore store;
            if (Pem.isIn(text)) {
                List<Certificate> chain = Pem.certificates(text);
                String key = keyFile == null ? text : new String(keyFile, ISO_8859_1);
                store = empty();
                store.setKeyEntry(
                        "client", Pem.privateKey(key, chain.get(0), secret), secret, chain.toArray(Certificate[]::new));
            } else if (keyFile != null) {
                throw new Refusal("must be a PEM certificate when redjay.tls.private-key is set");
            } else {
                store = open(file, secret);
            }
            if (!hasKey(store)) {
                throw new Refusal("the store holds no private key; a store of trusted certificates is"
                        + " redjay.tls.trust-store");
            }
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, secret);
            return factory.getKeyManagers();
        } catch (GeneralSecurityException | IOException e) {
            throw unreadable(e, Setting.TLS_KEY_STORE_PASSWORD);
        }
    }

    private static boolean hasKey(KeyStore store) throws GeneralSecurityException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                return true;
            }
        }
        return false;
    }

    private static List<Certificate> derCertificate(byte[] file) {
        try {
            return List.of(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(file)));
        } catch (CertificateException another) {
            return List.of();
        }
    }

    // The JDK's PKCS12 store also reads JKS.
    private static KeyStore open(byte[] file, char @Nullable [] password) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(new ByteArrayInputStream(file), password);
        return store;
    }

    private static KeyStore empty() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }

    private static Refusal unreadable(Exception e, Setting<?> password) {
        return new Refusal(
                e instanceof UnrecoverableKeyException || e.getCause() instanceof UnrecoverableKeyException
                        ? password.key() + " does not open it"
                        : "the file is damaged, or is not PEM, PKCS12 or JKS");
    }
}
